/** Lets `width` jobs work at a time, in the order that they asked. */
export class Slots {
  #free: number;
  readonly #waiting: (() => void)[] = [];
  #served = 0;

  constructor(width: number) {
    this.#free = width;
  }

  async hold<T>(work: () => Promise<T>): Promise<T> {
    await this.#take();
    return work().finally(() => this.#give());
  }

  #take(): Promise<void> | undefined {
    if (this.#free === 0) return new Promise((resolve) => this.#waiting.push(resolve));
    this.#free--;
    return undefined;
  }

  #give(): void {
    const next = this.#waiting[this.#served];
    if (next) this.#served++;
    else this.#free++;
    next?.();
  }
}

export interface Job {
  id: string;
  needs: readonly string[];
  /** Resolves to whether the job succeeded. */
  run(): Promise<boolean>;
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
