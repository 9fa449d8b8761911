import { constants } from 'node:os';
import { errorMessage, forTheUser, type ModelFailureKind } from '@errand/core';

type WorkFailure =
  | 'gave_up'
  | 'refusal'
  | 'empty_answer'
  | 'schema'
  | 'fail_on'
  | 'check'
  | 'internal'
  | 'died'
  | 'setup'
  | 'stopped'
  | 'unfinished'
  | 'conflict';
type LimitFailure = 'max_turns' | 'timeout' | 'length' | 'loop';

export type FailureKind = WorkFailure | LimitFailure | ModelFailureKind | 'signal';

export interface Failure {
  kind: FailureKind;
  message: string;
  httpStatus?: number;
  /** In a run of several steps, the one that it befell. */
  step?: string;
  /** With kind `signal`. */
  signal?: NodeJS.Signals;
}

export type Status = 'queued' | 'running' | 'succeeded' | 'partial' | 'failed' | 'interrupted';

export const USAGE_EXIT = 2;
const LIMIT_EXIT = 3;
export const MODEL_EXIT = 4;

const EXIT_CODES: Readonly<Record<Exclude<FailureKind, 'signal'>, number>> = {
  gave_up: 1,
  refusal: 1,
  empty_answer: 1,
  schema: 1,
  fail_on: 1,
  check: 1,
  storage: 1,
  internal: 1,
  died: 1,
  setup: 1,
  stopped: 1,
  unfinished: 1,
  conflict: 5,
  max_turns: LIMIT_EXIT,
  max_tokens: LIMIT_EXIT,
  max_step_tokens: LIMIT_EXIT,
  max_cost: LIMIT_EXIT,
  loop: LIMIT_EXIT,
  timeout: LIMIT_EXIT,
  length: LIMIT_EXIT,
  auth: MODEL_EXIT,
  quota: MODEL_EXIT,
  rate_limit: MODEL_EXIT,
  overloaded: MODEL_EXIT,
  not_found: MODEL_EXIT,
  bad_request: MODEL_EXIT,
  context_overflow: MODEL_EXIT,
  network: MODEL_EXIT,
  stalled: MODEL_EXIT,
  cut_stream: MODEL_EXIT,
  malformed_reply: MODEL_EXIT,
  replay_mismatch: MODEL_EXIT,
};

/** After a signal, the first of these wins. */
const PRECEDENCE: readonly number[] = [MODEL_EXIT, LIMIT_EXIT, 5, 1];

/** The one place where an exit code is derived. */
export function exitCodeOf(failure: Failure | null): number {
  if (!failure) return 0;
  return failure.kind === 'signal' ? 128 + constants.signals[failure.signal ?? 'SIGINT'] : EXIT_CODES[failure.kind];
}

export function statusOf(failure: Failure | null): Status {
  if (!failure) return 'succeeded';
  if (['signal', 'died', 'stopped'].includes(failure.kind)) return 'interrupted';
  return exitCodeOf(failure) === LIMIT_EXIT ? 'partial' : 'failed';
}

/** What is recorded of a run that ends so. */
export function endingOf(failure: Failure | null): { status: Status; exitCode: number; failure: Failure | null } {
  return { status: statusOf(failure), exitCode: exitCodeOf(failure), failure };
}

/** The failure that decides a run whose steps ended differently. */
export function worstOf(failures: readonly (Failure | null)[]): Failure | null {
  // A step that was stopped because another failed is never the cause.
  const rank = (failure: Failure | null): number =>
    failure ? PRECEDENCE.indexOf(exitCodeOf(failure)) + (failure.kind === 'stopped' ? 0.5 : 0) : PRECEDENCE.length;
  return failures.reduce((worst, failure) => (rank(failure) < rank(worst) ? failure : worst), null);
}

/** As the reason of an abort signal, this says how the run is to be recorded. Thrown, it ends a step or a command. */
export class FailureError extends Error {
  readonly failure: Failure;

  constructor(failure: Failure) {
    super(failure.message);
    this.failure = failure;
  }
}

export function stoppedBy(signal: NodeJS.Signals): FailureError {
  return new FailureError({ kind: 'signal', signal, message: `Stopped by ${signal}.` });
}

/** How a step ends that has thrown. `place` starts the message, unless the error was made to end the step. */
export function thrownFailure(error: unknown, place = ''): Failure {
  if (error instanceof FailureError) return error.failure;
  const advice = forTheUser(error);
  return advice === undefined
    ? { kind: 'internal', message: `${place}A fault in errand: ${errorMessage(error)}` }
    : { kind: 'setup', message: place + advice };
}

/** Why a signal fired. An abort that gives no reason of errand's counts as Ctrl-C. */
export function abortFailure({ reason }: AbortSignal): Failure {
  return reason instanceof FailureError
    ? reason.failure
    : { kind: 'signal', signal: 'SIGINT', message: 'Stopped by the caller.' };
}
