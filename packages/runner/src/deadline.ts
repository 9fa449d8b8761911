import { type Failure, FailureError } from './outcome.ts';

/** setTimeout fires at once when given more. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Aborts after a time limit, where -1 is none. Returns the function that calls it off. */
export function deadline(controller: AbortController, seconds: number, remedy: string): () => void {
  if (seconds <= 0) return () => {};
  const failure: Failure = { kind: 'timeout', message: `Stopped after ${seconds} s. ${remedy}` };
  const timer = setTimeout(
    () => controller.abort(new FailureError(failure)),
    Math.min(seconds * 1000, LONGEST_TIMER_MS),
  );
  return () => clearTimeout(timer);
}
