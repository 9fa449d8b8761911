import { join } from 'node:path';
import type { Folders } from '@errand/core';

export const runsFolder = ({ data }: Folders): string => join(data, 'runs');
export const summaryFile = (runFolder: string): string => join(runFolder, 'run.json');
/** The events of the run itself: its start, with the plan, and its end. */
export const runLog = (runFolder: string): string => join(runFolder, 'run.log');
export const stepLog = (runFolder: string, stepId: string): string => join(runFolder, `${stepId}.jsonl`);

export const RUN_ID = /^[0-9a-z]{14}$/;

/** Ids sort by time, so the latest runs are found without opening any. */
export function newRunId(): string {
  const random = Math.floor(Math.random() * 36 ** 5);
  return Date.now().toString(36).padStart(9, '0') + random.toString(36).padStart(5, '0');
}
