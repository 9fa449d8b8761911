import { UsageError } from '@errand/core';
import type { Approval } from '@errand/tools';
import type { StepActivity } from '../events.ts';

const PARKED_MS = 5 * 60_000;
const MOST_PARKED = 16;

/** Asks a person at once, or with `park`, keeps the question for /run approve and /run deny. */
export type Approver = ((agent: string, description: string, signal: AbortSignal) => Promise<boolean>) | 'park';

/** The questions of one run, whichever step asks them. Even one that is on a terminal can be answered from elsewhere. */
export class Approvals {
  readonly #approver: Approver;
  readonly #open = new Map<string, (approval: Approval) => void>();

  constructor(approver: Approver) {
    this.#approver = approver;
  }

  /** `id` is unique in the run. */
  async ask(
    id: string,
    agent: string,
    description: string,
    signal: AbortSignal,
    emit: (activity: StepActivity) => void,
  ): Promise<Approval> {
    const approver = this.#approver;
    if (approver === 'park' && this.#open.size >= MOST_PARKED)
      return { allowed: false, reason: `${MOST_PARKED} requests are already waiting` };
    const over = new AbortController();
    const answer = new Promise<Approval>((settle) => {
      this.#open.set(id, settle);
      const stopped = (): void => settle({ allowed: false, reason: 'the run was stopped' });
      if (signal.aborted) stopped();
      signal.addEventListener('abort', stopped, { signal: over.signal });
      if (approver !== 'park')
        return void approver(agent, description, over.signal).then((allowed) => settle({ allowed }));
      const timer = setTimeout(settle, PARKED_MS, { allowed: false, reason: 'nobody answered within five minutes' });
      over.signal.addEventListener('abort', () => clearTimeout(timer));
    });
    emit({ type: 'approval_request', request: id, description });
    const approval = await answer;
    this.#open.delete(id);
    over.abort();
    emit({ type: 'approval_end', request: id, ...approval });
    return approval;
  }

  /** Without an id, answers the only open request. */
  decide(typed: string | undefined, approval: Approval): string {
    const ids = [...this.#open.keys()];
    const id = typed ?? (ids.length === 1 ? ids[0] : undefined);
    const settle = this.#open.get(id ?? '');
    if (!settle || id === undefined) {
      throw new UsageError(
        ids.length === 0
          ? 'The run is waiting for no approval.'
          : `Name one of its waiting requests: ${ids.join(', ')}. /run status describes them.`,
      );
    }
    settle(approval);
    return id;
  }
}
