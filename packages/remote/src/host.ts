import { type Executor, type Failure, FailureError, type StepSummary, thrownFailure } from '@errand/runner';
import type { Files, Job } from './schemas.ts';

/** A job made ready to run, with the worker's own profile and within its ceiling. */
export interface Station {
  summary: StepSummary;
  executor: Executor;
  /** Whether the caller's leave counts. */
  mayAsk: boolean;
  /** In a project, pushes the files as they are. `written` are those that its file tools wrote. */
  save?: ((written: readonly string[]) => Promise<Files>) | undefined;
  close(): Promise<void>;
}

export interface Host {
  name: string;
  leaseMs: number;
  /** `saved` is what an earlier attempt at this job pushed last. */
  open(id: string, job: Job, saved: Files | undefined): Promise<Station>;
  redact<T>(data: T): T;
}

export const stopped = (message: string): FailureError => new FailureError({ kind: 'stopped', message });

export const faultOn = ({ name }: Host, error: unknown): Failure => thrownFailure(error, `On the worker "${name}": `);
