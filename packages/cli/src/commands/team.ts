import { initTeam, saveTeam, UsageError } from '@errand/api';
import { type Command, command } from '../command.ts';
import { SAVE_SCOPE } from './shared-options.ts';

const FOR = { for: { type: 'repeated', describe: 'ROLE=PROFILE, for a role that runs on another profile' } } as const;

export const TEAM_COMMANDS: readonly Command[] = [
  command({
    name: 'subagent init',
    summary: 'Save a subagent for each role, with an orchestrator to lead them',
    args: { profile: { describe: 'The profile that they run on', names: 'profile' } },
    options: { ...FOR, ...SAVE_SCOPE },
    examples: ['subagent init work', 'subagent init work --for explore=fast --for code=fast'],
    async run({ profile, for: pairs = [], scope }, { session }) {
      const data = await initTeam(session, profile, pairs, scope);
      return {
        data,
        note: `Saved ${data.map(({ name }) => name).join(', ') || 'nothing'}. To use them: /task orchestrator "GOAL"`,
      };
    },
  }),
  command({
    name: 'subagent team',
    summary: 'Name a choice of profiles for the roles, which --team or /set team switches to',
    args: {
      name: { describe: 'A name for the team' },
      profile: { describe: 'The profile for the roles that --for leaves', names: 'profile', count: 'optional' },
    },
    options: { ...FOR, delete: { type: 'boolean', describe: 'Remove the team' } },
    examples: ['subagent team cheap fast --for advisor=work', 'subagent team cheap --delete'],
    async run({ name, profile, for: pairs = [], delete: removes = false }, { session }) {
      if (removes === (profile !== undefined || pairs.length > 0))
        throw new UsageError('Give the team a profile or --for ROLE=PROFILE, or else --delete alone.');
      const data = await saveTeam(session, name, profile, pairs);
      return {
        data,
        note: removes
          ? `There is no team "${name}".`
          : `Saved the team "${name}". To use it: --team ${name}, or /set team ${name}`,
      };
    },
  }),
];
