import {
  callsOf,
  type Model,
  type ModelOutcome,
  type Reply,
  type ToolCall,
  type ToolMessage,
  textOf,
} from '@errand/core';
import type { Ending, Toolbox } from '@errand/tools';
import { abortFailure, type Failure } from './outcome.ts';
import { RepetitionWatch } from './repetition.ts';
import { type Executor, note, type StepContext } from './step.ts';
import { reminder, type TurnLimit } from './turn-limit.ts';

export interface Agent {
  system: string;
  model: Model;
  toolbox: Toolbox;
  loopThreshold?: number | undefined;
}

/** The agent loop: check the limits, ask the model, run its tools. */
export function loopExecutor({ system, model, toolbox, loopThreshold }: Agent): Executor {
  const repetition = new RepetitionWatch(loopThreshold);
  return async ({ maxTurns }, messages, context) => {
    const { signal, emit, meter } = context;
    for (let turn = context.turnsUsed() + 1; ; turn++) {
      if (signal.aborted) return { failure: abortFailure(signal) };
      if (turn - 1 === maxTurns.value) return { failure: outOfTurns(maxTurns) };
      const text = reminder(turn - 1, maxTurns);
      if (text) emit(note(text));

      emit({ type: 'turn_start', turn });
      const outcome = await model.reply(
        { system, messages, tools: toolbox.declarations },
        { signal, meter, notify: emit },
      );
      if (outcome.type === 'reply') emit({ type: 'reply', turn, ...outcome.reply });
      const calls = outcome.type === 'reply' ? callsOf(outcome.reply.message) : [];
      if (calls.length === 0) return { failure: answerFailure(outcome, signal) };

      const { ending, results } = await runCalls(toolbox, calls, context);
      if (ending?.type === 'submitted') return { failure: null, submitted: ending };
      if (ending) return { failure: { kind: 'gave_up', message: `The agent gave up: ${ending.reason}` } };
      const verdict = signal.aborted ? undefined : repetition.see(calls, results);
      if (verdict?.type === 'stop') return { failure: verdict.failure };
      if (verdict) emit(note(verdict.text));
    }
  };
}

async function runCalls(
  toolbox: Toolbox,
  calls: ToolCall[],
  { signal, emit, approve }: StepContext,
): Promise<{ ending: Ending | undefined; results: ToolMessage[] }> {
  const results: ToolMessage[] = [];
  let ending: Ending | undefined;
  const onStart = (call: ToolCall): void => emit({ type: 'tool_start', call });
  for await (const outcome of toolbox.run(calls, { signal, onStart, approve })) {
    emit({ type: 'tool_end', ...outcome });
    results.push(outcome.message);
    ending ??= outcome.ending;
  }
  return { ending, results };
}

/** Why a model's last word is no answer, or null when it is one. */
export function answerFailure(outcome: ModelOutcome, signal: AbortSignal): Failure | null {
  if (outcome.type === 'aborted') return abortFailure(signal);
  return outcome.type === 'failure' ? outcome.failure : replyFailure(outcome.reply);
}

function replyFailure({ stop, message, cutBy }: Reply): Failure | null {
  if (cutBy) return cutBy;
  if (stop === 'refusal') return { kind: 'refusal', message: 'The model refused, or its provider filtered the reply.' };
  if (stop === 'length') {
    return {
      kind: 'length',
      message: "The reply reached the model's output limit. Raise max_tokens in the profile's model parameters.",
    };
  }
  return textOf(message).trim() === '' ? { kind: 'empty_answer', message: 'The model ended without an answer.' } : null;
}

function outOfTurns({ value, source }: TurnLimit): Failure {
  return {
    kind: 'max_turns',
    message: `Stopped at the turn limit of ${value} (source: ${source}). Raise it with --max-turns.`,
  };
}
