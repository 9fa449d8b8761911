/** A wait up to this is worth it to stay on a member, whose prompt cache is warm. */
const BRIEF_WAIT_MS = 3000;
/** A member that returns within this is waited for, when no other is free. */
const SOON_MS = 60_000;

/** How a route that still has attempts stands at this moment. */
export interface Standing {
  /** Until its backoff ends. */
  waitMs: number;
  /** The part of that which the server itself asked for, or another process stored. */
  imposedMs: number;
  isAvoided: boolean;
  attempts: number;
}

/** Picks the route to ask next from those in order of preference, and how long to wait first. */
export function choose<T extends Standing>(standings: readonly T[]): { choice: T; waitMs: number } | undefined {
  const ready = standings.find(({ isAvoided, waitMs }) => !isAvoided && waitMs <= BRIEF_WAIT_MS);
  const soonest = standings.filter(({ imposedMs }) => imposedMs <= SOON_MS).toSorted((a, b) => a.waitMs - b.waitMs)[0];
  const choice = ready ?? soonest;
  if (choice) return { choice, waitMs: choice.waitMs };
  // What is stored may be out of date, so it never fails a run by itself.
  const untried = standings.find(({ attempts }) => attempts === 0);
  return untried && { choice: untried, waitMs: 0 };
}
