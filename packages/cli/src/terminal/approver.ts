import { FailureError } from '@errand/api';
import { askYesOrNo } from './ask.ts';
import type { Output } from './output.ts';

/** Asks on the terminal whether an agent may do something, one question at a time. `--yes` doesn't answer these. */
export function approver(
  output: Output,
): (agent: string, description: string, signal: AbortSignal) => Promise<boolean> {
  let last: Promise<boolean> = Promise.resolve(false);
  return (agent, description, signal) => {
    const question = (): Promise<boolean> => askYesOrNo(`Allow ${agent} to ${description}?`, signal);
    last = last
      .then(() => !signal.aborted && output.asking(question))
      .catch((error: unknown) => {
        // At a question Ctrl-C is only a key, but it means what it always does.
        if (error instanceof FailureError) process.emit('SIGINT', 'SIGINT');
        return false;
      });
    return last;
  };
}
