import { errorMessage, type Folders, type Message } from '@errand/core';
import type { Redactor } from '@errand/tools';
import { Budget } from './budget/budget.ts';
import type { Spending } from './budget/limits.ts';
import { LOG_VERSION, messageOf, type RunEvent, type StepEventBody } from './events.ts';
import { abortFailure, exitCodeOf, type Failure, FailureError, statusOf, worstOf } from './outcome.ts';
import { Journal } from './records/journal.ts';
import type { RunRecord } from './records/record.ts';
import { schedule } from './scheduler.ts';
import type { Step, StepContext } from './step.ts';

/** setTimeout fires at once when given more. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export interface Plan {
  mode: 'single';
  steps: Step[];
  maxParallel: number;
  /** -1 is no limit. */
  timeoutSeconds: number;
  /** Counts towards the limits on tokens and cost. */
  alreadySpent?: Spending;
  /** Everything that is stored, shown or sent on passes through it. */
  redactor: Redactor;
}

export interface RunOptions {
  signal?: AbortSignal;
  onEvent?(event: RunEvent): void;
  /** Asks a person whether an agent may do something. Without it, what needs approval is denied. */
  approve?(agent: string, description: string, signal: AbortSignal): Promise<boolean>;
}

/** Runs a plan to its end, however that comes about, and stores it as it goes. */
export async function runPlan(
  folders: Folders,
  plan: Plan,
  { signal, onEvent, approve }: RunOptions,
): Promise<RunRecord> {
  const stop = new AbortController();
  const abort = (failure: Failure): void => stop.abort(new FailureError(failure));
  const summaries = plan.redactor.data(plan.steps.map((step) => step.summary));
  const journal = await Journal.begin(folders, { mode: plan.mode, steps: summaries }, { onEvent, onFault: abort });

  const budget = new Budget(plan.alreadySpent);
  const relay = (): void => stop.abort(signal?.reason);
  if (signal?.aborted) relay();
  signal?.addEventListener('abort', relay);
  const timedOut: Failure = { kind: 'timeout', message: `Stopped after ${plan.timeoutSeconds} s. Raise --timeout.` };
  const timer =
    plan.timeoutSeconds > 0
      ? setTimeout(abort, Math.min(plan.timeoutSeconds * 1000, LONGEST_TIMER_MS), timedOut)
      : undefined;

  try {
    await schedule(
      plan.steps.map((step) => ({
        id: step.summary.id,
        needs: step.summary.needs,
        run: () => runStep(step, { journal, budget, redactor: plan.redactor, signal: stop.signal, approve }),
        skip: () => journal.step(step.summary, { type: 'step_end', status: 'skipped', failure: null }),
      })),
      plan.maxParallel,
    );
    const failure = worstOf([journal.fault, ...journal.record.steps.map((step) => step.failure)]);
    journal.end({ type: 'run_end', status: statusOf(failure), exitCode: exitCodeOf(failure), failure });
    return journal.record;
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', relay);
    journal.close();
  }
}

interface RunContext extends Pick<RunOptions, 'approve'> {
  journal: Journal;
  budget: Budget;
  redactor: Redactor;
  signal: AbortSignal;
}

async function runStep(
  { summary, opening, executor }: Step,
  { journal, budget, redactor, signal, approve }: RunContext,
): Promise<boolean> {
  const transcript: Message[] = [];
  let turns = 0;
  const emit = (raw: StepEventBody): void => {
    const event = redactor.data(raw);
    journal.step(summary, event);
    const message = messageOf(event);
    if (message) transcript.push(message);
    if (event.type === 'reply') turns++;
  };
  const context: StepContext = {
    signal,
    emit,
    turnsUsed: () => turns,
    meter: budget.meter(summary),
    approve: approve && ((description) => approve(summary.agent, redactor.text(description), signal)),
  };
  emit({ type: 'step_start', version: LOG_VERSION });
  emit({ type: 'message', message: { role: 'user', content: opening } });
  const failure = await executor(summary, transcript, context).then(
    (outcome) => outcome.failure,
    (error: unknown): Failure =>
      signal.aborted
        ? abortFailure(signal)
        : { kind: 'internal', message: `A fault in errand: ${errorMessage(error)}` },
  );
  emit({ type: 'step_end', status: statusOf(failure), failure });
  return failure === null;
}
