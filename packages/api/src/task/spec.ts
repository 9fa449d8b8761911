import type { Content, Settings } from '@errand/core';
import type { RunMode } from '@errand/runner';
import type { PlanOptions } from '../plan/schemas.ts';
import type { RunFlags, StoredSchema } from './request.ts';

/** What a plan says of a step, with the files that it names already read. */
export interface OwnOptions extends Omit<PlanOptions, 'input' | 'outputSchema'> {
  attachments?: Content[];
  /** The real paths of those files. */
  reads?: string[];
  outputSchema?: StoredSchema;
}

export interface PlannedStep<Own = OwnOptions> {
  id: string;
  /** Still with its placeholders. */
  task: string;
  needs: string[];
  /** In a chain, the step that `{previous}` means. */
  previous?: string | undefined;
  when?: string | undefined;
  /** In a batch, the line that `{item}` means. */
  item?: string;
  own?: Own;
}

/**
 * All that a run is made from, as plain data that holds what was piped in or read. It is stored with the run, so a
 * change here is a change of format. A background process and a resume both start from it.
 */
export interface RunSpec {
  version: 1;
  mode: RunMode;
  /** The caller's folder, which relative paths are relative to. */
  from: string;
  flags: RunFlags;
  steps: PlannedStep[];
  /** What the plan says of every step. */
  shared?: OwnOptions;
  plan?: { name: string; isTrusted: boolean };
  /** What `--input` gives every step. */
  attachments: Content[];
  /** In a batch, the `--input` paths that hold `{item}`. */
  itemInputs: string[];
  /** What a script or the prompt had changed of the stored settings. */
  settings?: Settings | undefined;
}
