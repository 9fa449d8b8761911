import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Folders } from '../../folders.ts';
import { type Release, tryLock, withLock } from '../../store/lock.ts';
import type { Route } from '../route.ts';
import { fingerprint, SharedState } from './shared-state.ts';
import { validators } from './validators.ts';

const MINUTE = 60_000;
const SLOT_POLL_MS = 20;

/** The last step of this process in line for each profile. Only the first in line polls. */
const lines = new Map<string, Promise<unknown>>();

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

  /** Waits until a request may be sent, or the signal fires. `onWait` is told of a wait for the next minute. */
  async enter(signal: AbortSignal, onWait: (milliseconds: number) => void): Promise<Release | undefined> {
    if (this.#slots.length === 0 && !this.#perMinute) return undefined;
    const entered = (lines.get(this.#sent.path) ?? Promise.resolve()).then(async () => {
      const release = await this.#takeSlot(signal);
      await this.#awaitRate(signal, onWait);
      return release;
    });
    lines.set(
      this.#sent.path,
      entered.catch(() => {}),
    );
    return entered;
  }

  async #takeSlot(signal: AbortSignal): Promise<Release | undefined> {
    while (this.#slots.length > 0 && !signal.aborted) {
      for (const slot of this.#slots) {
        const release = await tryLock(slot);
        if (release) return release;
      }
      await sleep(SLOT_POLL_MS);
    }
    return undefined;
  }

  async #awaitRate(signal: AbortSignal, onWait: (milliseconds: number) => void): Promise<void> {
    while (this.#perMinute && !signal.aborted) {
      const most = this.#perMinute;
      const waitMs = await withLock(`${this.#sent.path}.lock`, async () => {
        const sent = this.sentThisMinute();
        if (sent.length >= most) return Math.max(1, (sent.at(-most) ?? 0) + MINUTE - Date.now());
        this.#sent.write([...sent, Date.now()]);
        return 0;
      });
      if (waitMs === 0) return;
      onWait(waitMs);
      await sleep(waitMs, undefined, { signal }).catch(() => {});
    }
  }
}
