/** A job's hold on a slot. */
export interface Lease {
  /** Gives the slot up for as long as the job only waits, so that a full pool can't deadlock. */
  whileWaiting<T>(wait: Promise<T>): Promise<T>;
}

/** Lets `width` jobs work at a time, in the order that they asked. Urgent ones, which others wait for, go first. */
export class Slots {
  #free: number;
  readonly #urgent = new Set<() => void>();
  readonly #waiting = new Set<() => void>();

  constructor(width: number) {
    this.#free = width;
  }

  /** With a signal, the job is urgent, and once that fires it runs without waiting, in order to end. */
  async hold<T>(work: (lease: Lease) => Promise<T>, urgent?: AbortSignal): Promise<T> {
    await this.#take(urgent);
    let waits = 0;
    let retaken: Promise<void> | undefined;
    const whileWaiting = async <W>(wait: Promise<W>): Promise<W> => {
      await retaken;
      if (waits++ === 0) this.#give();
      try {
        return await wait;
      } finally {
        if (--waits === 0) retaken = this.#take(urgent ?? true);
        await retaken;
      }
    };
    return work({ whileWaiting }).finally(() => this.#give());
  }

  #take(urgent: AbortSignal | true | undefined): Promise<void> | undefined {
    const signal = urgent === true ? undefined : urgent;
    if (this.#free > 0 || signal?.aborted) return void this.#free--;
    return new Promise((resolve) => {
      const queue = urgent ? this.#urgent : this.#waiting;
      const admit = (): void => {
        queue.delete(admit);
        signal?.removeEventListener('abort', admit);
        this.#free--;
        resolve();
      };
      queue.add(admit);
      signal?.addEventListener('abort', admit);
    });
  }

  #give(): void {
    if (++this.#free <= 0) return;
    const [next] = this.#urgent.size > 0 ? this.#urgent : this.#waiting;
    next?.();
  }
}

export interface Job {
  id: string;
  needs: readonly string[];
  /** Resolves to whether the job succeeded. */
  run(lease: Lease): Promise<boolean>;
  /** Called in place of `run` when a job that this one needs did not succeed. */
  skip(): void;
}

/** Runs each job, in a slot, once those that it needs have succeeded. The needs must have no cycle. */
export async function schedule(jobs: readonly Job[], slots: Slots): Promise<void> {
  const outcomes = new Map<string, Promise<boolean>>();
  async function attempt(job: Job): Promise<boolean> {
    // A job may need one that comes later in the list.
    await undefined;
    const met = await Promise.all(job.needs.map((id) => outcomes.get(id)));
    if (!met.includes(false)) return slots.hold(job.run);
    job.skip();
    return false;
  }
  for (const job of jobs) outcomes.set(job.id, attempt(job));
  await Promise.all(outcomes.values());
}
