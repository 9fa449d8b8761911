import { exitCodeOf, resumption, steerRun, stopRun, waitLimit, waitRun } from '@errand/api';
import { type Command, command } from '../command.ts';
import { ending, launch } from './launch.ts';
import { RUN_ID, RUN_OPTIONS, STEP } from './run-options.ts';

const REQUEST = { ...RUN_ID, request: { describe: 'The request, when several wait', count: 'optional' } } as const;

export const RUN_CONTROL_COMMANDS: readonly Command[] = [
  command({
    name: 'run wait',
    summary: "Wait for a run, then print its result and exit with the run's code",
    args: RUN_ID,
    options: {
      timeout: { type: 'number', describe: 'Give up waiting after this many seconds, with exit 3; the run goes on' },
    },
    examples: ['run wait last'],
    async run({ id, timeout = -1 }, context) {
      const record = await waitRun(context.session, id, waitLimit(timeout));
      if (record.status !== 'running') return ending(record, context);
      const message = `The run ${record.runId} is still running after ${timeout} s.`;
      return { data: record, note: message, exitCode: exitCodeOf({ kind: 'timeout', message }) };
    },
  }),
  command({
    name: 'run resume',
    summary: 'Carry on each step that did not succeed, or with a message, follow one up',
    args: { ...RUN_ID, message: { describe: 'What the agent is to do next', count: 'optional' } },
    options: { ...STEP, ...RUN_OPTIONS },
    examples: ['run resume last --max-turns 100', 'run resume last "Now fix the first finding." --step reviewer'],
    run: async ({ id, events, background, dryRun, ...request }, context) =>
      launch(await resumption(context.session, id, request), { events, background, dryRun }, context),
  }),
  command({
    name: 'run stop',
    summary: 'Stop a run, or one of its steps',
    args: RUN_ID,
    options: STEP,
    examples: ['run stop last'],
    async run({ id, step }, { session }) {
      const record = await stopRun(session, id, step);
      return {
        data: record,
        note:
          record.status === 'running'
            ? `Stopped the step "${step}".`
            : `The run ${record.runId} has ended: ${record.status}.`,
      };
    },
  }),
  command({
    name: 'run send',
    summary: 'Give a running agent a message, at its next turn',
    args: { ...RUN_ID, message: { describe: 'The message' } },
    options: STEP,
    examples: ['run send last "Leave the tests alone."'],
    async run({ id, message: text, step }, { session }) {
      const to = await steerRun(session, id, { type: 'send', step, text });
      return { data: { step: to }, note: `The step "${to}" gets it at its next turn.` };
    },
  }),
  command({
    name: 'run approve',
    summary: 'Allow what a run is waiting to do',
    args: REQUEST,
    examples: ['run approve last'],
    async run({ id, request }, { session }) {
      const answered = await steerRun(session, id, { type: 'decide', request, allowed: true });
      return { data: { request: answered }, note: `Approved ${answered}.` };
    },
  }),
  command({
    name: 'run deny',
    summary: 'Refuse what a run is waiting to do',
    args: REQUEST,
    options: { reason: { type: 'string', describe: 'What the agent is told' } },
    examples: ['run deny last --reason "Not on this branch."'],
    async run({ id, request, reason }, { session }) {
      const answered = await steerRun(session, id, { type: 'decide', request, allowed: false, reason });
      return { data: { request: answered }, note: `Denied ${answered}.` };
    },
  }),
];
