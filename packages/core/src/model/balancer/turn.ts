import type { ModelFailure } from '../model.ts';
import type { FailedAttempt } from '../route.ts';
import { choose, type Standing } from './choose.ts';
import { type Lane, labelOf } from './lane.ts';
import { treat } from './treatment.ts';

interface Progress {
  lane: Lane;
  attempts: number;
  isOut: boolean;
  movedOn: boolean;
  readyAt: number;
  hintedUntil: number;
  /** When this turn last wrote the lane's health. A record from that time is nothing new. */
  wroteAt?: number;
  failure?: ModelFailure;
}

/** Where one turn stands with each lane, on its way to a reply. */
export class Turn {
  readonly #all: Progress[];
  #last: ModelFailure | undefined;
  /** The lane being retried in place. It has first call, though a longer-lived preference may lie elsewhere. */
  #current: Lane | undefined;

  constructor(lanes: readonly Lane[]) {
    this.#all = lanes.map((lane) => ({ lane, attempts: 0, isOut: false, movedOn: false, readyAt: 0, hintedUntil: 0 }));
  }

  next(): { lane: Lane; waitMs: number } | undefined {
    const now = Date.now();
    const standings = this.#all.filter(({ isOut }) => !isOut).map((progress) => standingOf(progress, now));
    const next = choose(
      standings.toSorted((a, b) => Number(b.lane === this.#current) - Number(a.lane === this.#current)),
    );
    return next && { lane: next.choice.lane, waitMs: next.waitMs };
  }

  /** For a lane just chosen. The function says whether another step's failure has since made it the wrong choice. */
  watch(lane: Lane): () => boolean {
    const known = lane.monitor.health.read()?.at;
    return () => {
      if ((lane.monitor.health.read()?.at ?? known) === known) return false;
      const next = this.next();
      return next?.lane !== lane || next.waitMs > 0;
    };
  }

  /** Takes a failure into account, and returns how many attempts the lane has had. */
  failed(lane: Lane, attempt: FailedAttempt, canShrink: boolean): number {
    const now = Date.now();
    const { failure } = attempt;
    const { settings, backend } = lane.route;
    const siblings = this.#all.filter((other) => other.lane.route.backend.profile === backend.profile);
    const attempts = (this.#all.find((one) => one.lane === lane)?.attempts ?? 0) + 1;
    const hasSiblings = siblings.some((other) => other.lane.route.identity !== lane.route.identity);
    const treatment = treat(attempt, { settings, attempts, hasSiblings, before: lane.monitor.health.read(), now });
    for (const progress of siblings) {
      if (!treatment.hitsSiblings && progress.lane.route.identity !== lane.route.identity) continue;
      progress.isOut ||= !treatment.mayRetry;
      Object.assign(progress, { attempts, failure, movedOn: treatment.movesOn, readyAt: now + treatment.delayMs });
      Object.assign(progress, { hintedUntil: now + (failure.retryAfterMs ?? 0), wroteAt: now });
      if (treatment.health && progress.lane.route.recording === undefined)
        progress.lane.monitor.health.write(treatment.health);
    }
    if (failure.kind === 'context_overflow') this.#keepLarger(lane, canShrink);
    this.#current = treatment.movesOn ? undefined : lane;
    // An overflow stands, since shrinking the request may yet help where nothing else did.
    if (this.#last?.kind !== 'context_overflow') this.#last = failure;
    return attempts;
  }

  /** Why there is no reply: each lane's reason, and when it is next worth asking. */
  failure(): ModelFailure {
    const last = this.#last as ModelFailure;
    const failed = this.#all.filter((progress) => progress.failure);
    if (this.#all.length === 1) return { ...last, message: reasonOf(failed[0] as Progress) };
    const reasons = new Set(failed.map((progress) => `${labelOf(progress.lane)}: ${reasonOf(progress)}`));
    return { ...last, message: ['No member of the profile gave a reply.', ...reasons].join('\n') };
  }

  /** A member of unknown window is worth a try only when the request can't be made smaller. */
  #keepLarger({ route: { window } }: Lane, canShrink: boolean): void {
    for (const other of this.#all) {
      const theirs = other.lane.route.window;
      other.isOut ||= theirs === undefined ? canShrink : theirs <= (window ?? 0);
    }
  }
}

function standingOf(
  { lane, attempts, movedOn, readyAt, hintedUntil, wroteAt }: Progress,
  now: number,
): Standing & { lane: Lane } {
  const stored = lane.monitor.health.read();
  const news = stored?.at === wroteAt ? undefined : stored;
  const imposedMs = Math.max(0, hintedUntil - now, (news?.waitUntil ?? 0) - now);
  const isAvoided = movedOn || (news?.avoidUntil ?? 0) > now || lane.monitor.isSlow();
  return { lane, attempts, isAvoided, imposedMs, waitMs: Math.max(imposedMs, readyAt - now) };
}

function reasonOf({ lane, failure, attempts }: Progress): string {
  const rest = lane.monitor.rest();
  const count = attempts > 1 ? ` Gave up after ${attempts} attempts.` : '';
  const reset = rest ? ` ${failure?.retryAfterMs ? 'It resets at' : 'Its cooldown ends at'} ${rest.until}.` : '';
  return `${failure?.message}${count}${reset}`;
}
