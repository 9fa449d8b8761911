import { EventEmitter } from 'node:events';
import { errorMessage } from '@errand/core';
import type { RunEvent, RunRecord } from '@errand/runner';
import { type Session, userSettings } from '../session.ts';
import { type Attempt, runFirstThatAnswers } from './first-to-answer.ts';
import type { Register } from './register.ts';
import { DEFAULT_MAX_AGENTS, takeSlot } from './slots.ts';

interface Live {
  record: RunRecord;
  stop: AbortController;
  ended: Promise<void>;
}

/** The runs that a server has going in its own process. */
export class LiveRuns {
  /** Emits `change` when one ends or asks for leave. */
  readonly news: EventEmitter = new EventEmitter().setMaxListeners(0);
  readonly #session: Session;
  readonly #register: Register;
  readonly #live = new Map<string, Live>();
  readonly #work = new Set<Promise<unknown>>();
  readonly #closing = new AbortController();

  constructor(session: Session, register: Register) {
    this.#session = session;
    this.#register = register;
  }

  /** Whether any runs, or is about to. */
  get isBusy(): boolean {
    return this.#work.size > 0;
  }

  get ids(): string[] {
    return [...this.#live.keys()];
  }

  recordOf(id: string): RunRecord | undefined {
    return this.#live.get(id)?.record;
  }

  /** Resolves as soon as the run has begun. */
  async start(attempts: Attempt[], passedOver: string[], onBegun: (record: RunRecord) => void): Promise<void> {
    const { maxAgents = DEFAULT_MAX_AGENTS } = await userSettings(this.#session);
    await this.#register.presence.open();
    const release = await takeSlot(this.#session.store.folders, maxAgents);
    const stop = new AbortController();
    let id: string | undefined;
    return new Promise((begun, refuse) => {
      const onEvent = ({ type }: RunEvent, record: RunRecord): void => {
        if (type === 'approval_request') this.news.emit('change');
        if (type !== 'run_start' && type !== 'run_resume') return;
        onBegun(record);
        this.#register.owe(record.runId);
        id = record.runId;
        this.#live.set(id, { record, stop, ended });
        begun();
      };
      const signal = AbortSignal.any([this.#closing.signal, stop.signal]);
      const ended: Promise<void> = this.track(
        runFirstThatAnswers(attempts, { signal, onEvent, onPass: (reason) => passedOver.push(reason) })
          .finally(release)
          .catch((error: unknown) => (id === undefined ? refuse(error) : this.#session.warn(errorMessage(error))))
          .finally(() => this.#live.delete(id ?? '')),
      );
    });
  }

  /** Counts as busy until the work has ended. */
  track<T>(work: Promise<T>): Promise<T> {
    const tracked: Promise<T> = work.finally(() => {
      this.#work.delete(tracked);
      this.news.emit('change');
    });
    this.#work.add(tracked);
    return tracked;
  }

  /** Resolves once it has ended, to whether it had been running. */
  async stop(id: string, reason: unknown): Promise<boolean> {
    const live = this.#live.get(id);
    live?.stop.abort(reason);
    await live?.ended;
    return live !== undefined;
  }

  /** Interrupts them all, and resolves once each has stored how far it came. */
  async close(reason: unknown): Promise<void> {
    this.#closing.abort(reason);
    while (this.isBusy) await Promise.allSettled(this.#work);
    this.#register.presence.close();
  }
}
