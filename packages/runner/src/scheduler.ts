export interface Job {
  id: string;
  needs: readonly string[];
  /** Resolves to whether the job succeeded. */
  run(): Promise<boolean>;
  /** Called in place of `run` when a job that this one needs did not succeed. */
  skip(): void;
}

/** Runs each job once those that it needs have succeeded, at most `width` at a time. The needs must have no cycle. */
export function schedule(jobs: readonly Job[], width: number): Promise<void> {
  const unmet = new Map(jobs.map((job) => [job, job.needs.length]));
  const dependents = new Map<string, Job[]>(jobs.map((job) => [job.id, []]));
  for (const job of jobs) for (const id of job.needs) dependents.get(id)?.push(job);
  const ready = jobs.filter((job) => job.needs.length === 0);
  let started = 0;
  let running = 0;

  function release({ id }: Job): void {
    for (const job of dependents.get(id) ?? []) {
      const left = unmet.get(job);
      if (left === 1) ready.push(job);
      if (left) unmet.set(job, left - 1);
    }
  }

  function skipDependents(failed: Job): void {
    const lost = [failed];
    for (const { id } of lost) {
      for (const job of dependents.get(id) ?? []) {
        if (!unmet.delete(job)) continue;
        job.skip();
        lost.push(job);
      }
    }
  }

  return new Promise((resolve, reject) => {
    function fill(): void {
      for (let job = ready[started]; job && running < width; job = ready[started]) {
        started++;
        running++;
        finish(job).then(fill, reject);
      }
      if (running === 0) resolve();
    }

    async function finish(job: Job): Promise<void> {
      if (await job.run()) release(job);
      else skipDependents(job);
      running--;
    }

    fill();
  });
}
