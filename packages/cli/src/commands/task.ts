import { INPUT_LIMIT, type Input, MODES, prepareTask, type RunEvent, type RunRecord } from '@errand/api';
import { type Command, type Context, command, type Result } from '../command.ts';
import { approver } from '../terminal/approver.ts';
import { canAsk } from '../terminal/ask.ts';
import { interruptible } from '../terminal/signals.ts';
import { progressView } from '../views/progress.ts';
import { closingLine, resultText } from '../views/record.ts';

function inputsOf(paths: readonly string[], { stdin }: Context, timeout: number | undefined): Input[] {
  return paths.map((path) =>
    path === '-' ? { name: 'stdin', read: () => stdin.read('--input -', INPUT_LIMIT, timeout) } : path,
  );
}

function watcher({ output, flags }: Context, printsEvents: boolean): (event: RunEvent) => void {
  const show = flags.quiet ? undefined : progressView(output);
  return (event) => {
    show?.(event);
    // The last event is printed afterwards, with the record in it.
    if (printsEvents && event.type !== 'run_end') void output.json(event);
  };
}

async function resultOf(record: RunRecord, { output, flags }: Context, printsEvents: boolean): Promise<Result> {
  const { runId, status, failure, endedAt: at } = record;
  const exitCode = record.exitCode ?? 1;
  if (!flags.quiet) output.say(closingLine(record), failure ? 'yellow' : 'green');
  if (failure) output.say(`errand: ${failure.message}`, 'red');
  if (printsEvents)
    return output.json({ type: 'run_end', at, runId, status, exitCode, failure, record }).then(() => ({ exitCode }));
  return { data: record, exitCode, text: resultText(record) };
}

export const TASK_COMMAND: Command = command({
  name: 'task',
  summary: 'Run a subagent on a goal',
  args: { subagent: { describe: 'The subagent', names: 'subagent' }, goal: { describe: 'What it is to do' } },
  options: {
    input: { type: 'repeated', describe: 'Attach a text file or an image; - is standard input' },
    'max-turns': { type: 'number', describe: 'The most model replies; -1 is no limit' },
    'max-tokens': { type: 'number', describe: 'The most tokens for the run, in and out; -1 is no limit' },
    'max-cost': { type: 'number', describe: 'The most dollars for the run; -1 is no limit' },
    timeout: { type: 'number', describe: 'The most seconds for the run; -1 is no limit' },
    profile: { type: 'string', names: 'profile', describe: "Run on this profile, in place of the subagent's" },
    model: { type: 'string', describe: "Use this model, in place of the profile's" },
    cwd: { type: 'string', describe: 'Work in this folder' },
    tools: { type: 'list', describe: 'Narrow the tools to these, as a,b' },
    'output-schema': {
      type: 'string',
      describe: 'A JSON Schema file that the result must fit; stdout is then that JSON',
    },
    'fail-on': { type: 'repeated', describe: 'POINTER=VALUE: exit 1 if the result has that value there' },
    check: { type: 'string', describe: 'A command that must pass when the agent is done' },
    'check-timeout': { type: 'number', describe: 'The most seconds for each run of the check; 600 by default' },
    permissions: { type: 'string', choices: MODES, describe: 'read-only, ask, workspace (the default) or full' },
    allow: {
      type: 'repeated',
      describe: 'A rule for what may be done beyond the mode, such as fetch_url(example.com)',
    },
    deny: { type: 'repeated', describe: 'A rule for what may not be done, such as bash(git push *)' },
    network: { type: 'boolean', describe: 'Give commands the network' },
    env: { type: 'repeated', describe: 'Give commands this environment variable too' },
    'no-sandbox': { type: 'boolean', describe: 'Run commands unconfined, as in a container that is already a sandbox' },
    'project-ref': {
      type: 'string',
      describe: "Read and trust the project's errand files at this commit, and no others",
    },
    record: { type: 'string', describe: 'Write the replies to this file, for the replay provider' },
    events: { type: 'boolean', describe: 'Print each event as a line of JSON; the last holds the record' },
  },
  examples: [
    'task reviewer "Review src/ for bugs."',
    'task reviewer "Review this change." --input change.diff --json',
    'task fixer "Fix the typos in docs/." --max-turns 30 --timeout 600',
  ],
  async run({ subagent: agent, input = [], events = false, ...request }, context) {
    const task = await prepareTask(context.session, {
      ...request,
      agent,
      inputs: inputsOf(input, context, request.timeout),
    });
    if (context.stdin.isUnreadPipe && !context.flags.quiet) {
      context.output.say('Standard input is piped, but is not being read. To attach it, add --input -', 'yellow');
    }
    const approve = canAsk() ? approver(context.output) : undefined;
    const record = await interruptible((signal) => task.run({ signal, onEvent: watcher(context, events), approve }));
    return resultOf(record, context, events);
  },
});
