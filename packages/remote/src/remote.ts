import type { Folders } from '@errand/core';
import type { Failure, StepContext, StepEvent, StepSummary } from '@errand/runner';
import type { Need } from './roster.ts';
import type { Files, Terms } from './schemas.ts';

/** The caller's side of a step's files. */
export interface Shipment {
  /** The working directory, within the project. */
  folder: string;
  /** The branch of the remote that a job with no files starts from, if not the default one. */
  branch?: string | undefined;
  /** Makes the files that a job starts from available. */
  send(job: string): Promise<{ files: Files; job?: string } | undefined>;
  keep(job: string, files: Files): Promise<void>;
  /** Once nothing more will come of a job. */
  close(job: string, isFinished: boolean): Promise<void>;
}

export type Shipper = (step: StepSummary, context: StepContext, log: () => StepEvent[]) => Shipment;

/** All that is needed to run a kit's steps on workers. */
export interface Remote {
  url: string;
  folders: Folders;
  need: Need;
  terms: Terms;
  /** The run's time limit. */
  timeoutSeconds: number | undefined;
  /** Takes known keys out of what is sent. */
  redact<T>(data: T): T;
  shipment?: Shipper | undefined;
  /** Why a result that the worker calls a success isn't one. */
  judge(log: () => StepEvent[]): Failure | null;
}
