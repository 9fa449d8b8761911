import { MODES } from '@errand/api';

/** What a new task and a resume both take. */
export const RUN_OPTIONS = {
  'max-turns': { type: 'number', describe: 'The most model replies for each step; -1 is no limit' },
  'max-tokens': { type: 'number', describe: 'The most tokens for the run, in and out; -1 is no limit' },
  'max-cost': { type: 'number', describe: 'The most dollars for the run; -1 is no limit' },
  timeout: { type: 'number', describe: 'The most seconds for the run; -1 is no limit' },
  profile: { type: 'string', names: 'profile', describe: "Run on this profile, in place of the subagent's" },
  model: { type: 'string', describe: "Use this model, in place of the profile's" },
  permissions: { type: 'string', choices: MODES, describe: 'read-only, ask, workspace (the default) or full' },
  allow: { type: 'repeated', describe: 'A rule for what may be done beyond the mode, such as fetch_url(example.com)' },
  deny: { type: 'repeated', describe: 'A rule for what may not be done, such as bash(git push *)' },
  network: { type: 'boolean', describe: 'Give commands the network' },
  env: { type: 'repeated', describe: 'Give commands this environment variable too' },
  'no-sandbox': { type: 'boolean', describe: 'Run commands unconfined, as in a container that is already a sandbox' },
  'check-timeout': { type: 'number', describe: 'The most seconds for each run of the check; 600 by default' },
  team: { type: 'string', describe: "Run each role on this team's profile" },
  orchestration: {
    type: 'string',
    choices: ['low', 'standard'],
    describe: 'How strongly a lead is steered to delegate: low or standard',
  },
  queue: { type: 'string', describe: "The workers' Redis or Valkey URL, in place of ERRAND_QUEUE" },
  concurrency: { type: 'number', describe: 'Steps at a time, in place of the maxParallel setting' },
  'fail-fast': { type: 'boolean', describe: 'Stop the other steps when one fails' },
  background: { type: 'boolean', describe: "Print the run's id at once, and go on without this terminal" },
  'dry-run': { type: 'boolean', describe: 'Check everything and print what would run, calling no model' },
  events: { type: 'boolean', describe: 'Print each event as a line of JSON; the last holds the record' },
} as const;

export const RUN_ID = { id: { describe: "The run's id, a unique start of it, or last", names: 'run' } } as const;

export const STEP = { step: { type: 'string', describe: "A step's id, tracking name or agent" } } as const;
