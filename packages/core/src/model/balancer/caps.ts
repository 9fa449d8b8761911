import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Folders } from '../../folders.ts';
import { type Release, tryLock, withLock } from '../../store/lock.ts';
import type { Route } from '../route.ts';
import { fingerprint, SharedState } from './shared-state.ts';
import { validators } from './validators.ts';

const MINUTE = 60_000;
const SLOT_POLL_MS = 20;
const RATE_POLL_MS = 250;
const NO_SLOT: Release = async () => {};

/** The last step of this process in line for each profile. Only the first in line polls. */
const lines = new Map<string, Promise<unknown>>();

function untilDone(work: Promise<unknown> | undefined, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const done = (): void => {
      signal.removeEventListener('abort', done);
      resolve();
    };
    signal.addEventListener('abort', done);
    if (!work || signal.aborted) done();
    else void work.then(done);
  });
}

/** A profile's own limits on its requests, which hold over all processes. */
export class Caps {
  readonly #sent: SharedState<number[]>;
  readonly #slots: string[];
  readonly #perMinute: number | undefined;

  constructor(folders: Folders, { backend, settings }: Route) {
    this.#sent = new SharedState(
      folders,
      `${fingerprint(backend.profile.toLowerCase())}-requests`,
      validators.requestTimes,
    );
    this.#slots = Array.from(
      { length: settings['max-concurrent-requests'] ?? 0 },
      (_, slot) => `${this.#sent.path}.${slot}.lock`,
    );
    this.#perMinute = settings['requests-per-minute'];
  }

  inFlight(): number {
    return this.#slots.filter((slot) => existsSync(slot)).length;
  }

  sentThisMinute(): number[] {
    return (this.#sent.read() ?? []).filter((at) => at > Date.now() - MINUTE && at <= Date.now());
  }

  reset(): void {
    this.#sent.write(undefined);
  }

  /**
   * Waits until a request may be sent. It resolves to nothing if the signal fires, or the request is no longer wanted
   * here. `onWait` is told of a wait for the next minute.
   */
  async enter(
    signal: AbortSignal,
    isUnwanted: () => boolean,
    onWait: (milliseconds: number) => void,
  ): Promise<Release | undefined> {
    const hasLeft = (): boolean => signal.aborted || isUnwanted();
    if (this.#slots.length === 0 && !this.#perMinute) return hasLeft() ? undefined : NO_SLOT;
    const before = lines.get(this.#sent.path);
    const entered = untilDone(before, signal).then(async () => {
      const release = await this.#takeSlot(hasLeft);
      if (release && (await this.#awaitRate(signal, hasLeft, onWait))) return release;
      await release?.();
      return undefined;
    });
    lines.set(
      this.#sent.path,
      Promise.allSettled([before, entered]).then(() => {}),
    );
    return entered;
  }

  async #takeSlot(hasLeft: () => boolean): Promise<Release | undefined> {
    if (this.#slots.length === 0) return NO_SLOT;
    while (!hasLeft()) {
      for (const slot of this.#slots) {
        const release = await tryLock(slot);
        if (release) return release;
      }
      await sleep(SLOT_POLL_MS);
    }
    return undefined;
  }

  async #awaitRate(
    signal: AbortSignal,
    hasLeft: () => boolean,
    onWait: (milliseconds: number) => void,
  ): Promise<boolean> {
    for (let isTold = false; !hasLeft(); isTold = true) {
      const most = this.#perMinute;
      if (!most) return true;
      const waitMs = await withLock(`${this.#sent.path}.lock`, async () => {
        const sent = this.sentThisMinute();
        if (sent.length >= most) return Math.max(1, (sent.at(-most) ?? 0) + MINUTE - Date.now());
        this.#sent.write([...sent, Date.now()]);
        return 0;
      });
      if (waitMs === 0) return true;
      if (!isTold) onWait(waitMs);
      await sleep(Math.min(waitMs, RATE_POLL_MS), undefined, { signal }).catch(() => {});
    }
    return false;
  }
}
