import type { Failure, FailureKind } from './outcome.ts';

/** Whatever the item, the next would end the same way. */
const FOR_ALL: readonly FailureKind[] = [
  'auth',
  'quota',
  'not_found',
  'network',
  'rate_limit',
  'max_tokens',
  'max_cost',
];
/** One item can bring these on by itself, so only a row of them shows an outage. */
const PERHAPS_FOR_ALL: readonly FailureKind[] = ['overloaded', 'stalled', 'cut_stream', 'malformed_reply'];
const ROW = 3;

/** Given how each item of a batch ends, says when the rest should stay queued rather than fail one by one. */
export function batchHalt(): (failure: Failure | null) => boolean {
  let row = 0;
  return (failure) => {
    row = failure && PERHAPS_FOR_ALL.includes(failure.kind) ? row + 1 : 0;
    return row >= ROW || (failure !== null && FOR_ALL.includes(failure.kind));
  };
}
