import { DEEPEST_DATA, firstRounded, jsonOrNothing, type Message, nestsDeeper, textOf } from '@errand/core';
import type { Sandbox } from '@errand/tools';
import { abortFailure, type Failure } from '../outcome.ts';
import { type Executor, note, type StepContext, type StepOutcome } from '../step.ts';
import type { OutputSchema } from './output-schema.ts';

/** How often an agent is sent back to mend its data, and how often to make the check pass. */
const MOST_REPAIRS = 3;

export interface Check {
  command: string;
  timeoutSeconds: number;
  run: Sandbox['run'];
}

interface Requirements {
  schema?: OutputSchema | undefined;
  check?: Check | undefined;
}

interface Objection {
  failure: Failure & { kind: 'schema' | 'check' };
  advice: string;
}

/** Holds an executor to its result: each time the agent says it is done, it is either believed or sent back. */
export function withResultChecks(executor: Executor, { schema, check }: Requirements): Executor {
  if (!schema && !check) return executor;
  return async (step, conversation, context) => {
    const repairs = { schema: 0, check: 0 };
    for (;;) {
      const outcome = await executor(step, conversation, context);
      if (outcome.failure && !(schema && outcome.failure.kind === 'empty_answer')) return outcome;
      const data = schema && submission(outcome, conversation.messages);
      const objection =
        (schema && schemaObjection(schema, outcome, data)) ?? (check && (await checkObjection(check, context)));
      if (context.signal.aborted) return { failure: abortFailure(context.signal) };
      if (!objection) {
        if (schema) context.emit({ type: 'result', data });
        return { failure: schema?.verdict(data) ?? null };
      }
      if (++repairs[objection.failure.kind] > MOST_REPAIRS) return { failure: objection.failure };
      context.emit(note(objection.advice));
    }
  };
}

/** Small models often write the JSON as their answer in place of calling the tool. */
function submission({ submitted }: StepOutcome, transcript: readonly Message[]): unknown {
  if (submitted) return submitted.data;
  const last = transcript.at(-1);
  const text = (last ? textOf(last) : '').trim().replace(/^```\w*\n|\n```$/g, '');
  const data = jsonOrNothing(text);
  return data === undefined || nestsDeeper(data, DEEPEST_DATA) || firstRounded(text) ? undefined : data;
}

function schemaObjection(schema: OutputSchema, { submitted }: StepOutcome, data: unknown): Objection | undefined {
  const problems = data === undefined ? 'nothing was submitted' : schema.problems(data);
  if (problems === undefined) return undefined;
  const failure = {
    kind: 'schema',
    message: `After ${MOST_REPAIRS} repairs, the result doesn't fit the schema: ${problems}.`,
  } as const;
  // What was submitted has had its problems named in the tool's result.
  return {
    failure,
    advice: `Your result was not accepted${submitted ? '' : `: ${problems}`}. Call submit with one that fits, or give_up.`,
  };
}

async function checkObjection(
  { command, timeoutSeconds, run }: Check,
  { signal, emit }: StepContext,
): Promise<Objection | undefined> {
  const { exitCode, timedOut, output, hint } = await run(command, { timeoutSeconds, signal });
  emit({ type: 'check', command, exitCode, output });
  if (exitCode === 0) return undefined;
  if (hint) emit({ type: 'warning', message: hint });
  const how = timedOut
    ? `didn't end within ${timeoutSeconds} s`
    : `failed${exitCode === null ? '' : ` with exit code ${exitCode}`}`;
  return {
    failure: {
      kind: 'check',
      message: `After ${MOST_REPAIRS} repairs, the check \`${command}\` ${how}. /run log shows its output.`,
    },
    advice: `The check \`${command}\` ${how}. Fix the cause and finish again, or call give_up.\n\n${output}${hint ? `\n[${hint}]` : ''}`,
  };
}
