import { planFile, projectFiles, revokeTrust, trustFiles } from '@errand/api';
import { type Command, command } from '../command.ts';

export const TRUST_COMMAND: Command = command({
  name: 'trust',
  summary: "Review this project's errand files, and let them count in full",
  args: { plan: { describe: 'A plan or an agent file, to trust it alone', count: 'optional' } },
  options: { revoke: { type: 'boolean', describe: 'Withdraw the trust' } },
  examples: ['trust', 'trust --yes', 'trust --revoke'],
  async run({ plan, revoke }, { session, output }) {
    if (revoke) {
      const data = (await revokeTrust(session, plan)).map((path) => ({ path, trusted: false }));
      return { data, note: `${plan === undefined ? "This project's files are" : `${plan} is`} no longer trusted.` };
    }
    const files = plan === undefined ? await projectFiles(session) : [await planFile(session, plan)];
    const data = files.map(({ path }) => ({ path, trusted: true }));
    const waiting = files.filter((file) => !file.trusted);
    if (waiting.length === 0)
      return { data, note: plan === undefined ? "This project's files are all trusted." : `${plan} is trusted.` };
    for (const { path, grants } of waiting) output.say(`${path}\n${JSON.stringify(grants, null, 2)}\n`);
    await trustFiles(session, waiting);
    return { data, note: 'Trusted. A file that changes needs /trust again.' };
  },
});
