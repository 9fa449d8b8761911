import { diagnose, USAGE_EXIT } from '@errand/api';
import { type Command, command } from '../command.ts';
import { interruptible } from '../terminal/signals.ts';
import { counted, fields } from '../views/layout.ts';

export const DOCTOR_COMMAND: Command = command({
  name: 'doctor',
  summary: 'Check keys, servers, the sandbox, git and every stored file, and say how to fix each problem',
  examples: ['doctor'],
  async run(_input, { session }) {
    const findings = await interruptible((signal) => diagnose(session, signal));
    const problems = findings.filter(({ status }) => status === 'problem').length;
    return {
      data: findings,
      text: fields(
        findings.map(({ status, subject, detail }): [string, string] => [
          `${status.padEnd('problem'.length)}  ${subject}`,
          detail,
        ]),
      ),
      note: problems > 0 ? `Found ${counted(problems, 'problem')}.` : 'Found no problem.',
      exitCode: problems > 0 ? USAGE_EXIT : 0,
    };
  },
});
