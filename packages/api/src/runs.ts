import { UsageError } from '@errand/core';
import { findRunId, type RunEvent, type RunRecord, readRecord, runEvents, runIds } from '@errand/runner';
import type { Session } from './session.ts';

export type RunRow = Omit<RunRecord, 'steps'>;

/** The latest runs, newest first; -1 gives all. A damaged run is warned about, and hides no other. */
export async function listRuns({ store, warn }: Session, limit: number): Promise<RunRow[]> {
  if (limit !== -1 && !(Number.isInteger(limit) && limit > 0))
    throw new UsageError('--limit takes a positive whole number, or -1 for all.');
  const ids = runIds(store.folders);
  const shown = limit === -1 ? ids : ids.slice(0, limit);
  const rows: RunRow[] = [];
  for (const id of shown) {
    try {
      const { steps: _steps, ...row } = await readRecord(store.folders, id);
      rows.push(row);
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      warn(error.message);
    }
  }
  if (shown.length < ids.length)
    warn(`These are the latest ${shown.length} of ${ids.length} runs. --limit -1 lists all.`);
  return rows;
}

export async function runStatus({ store }: Session, id: string): Promise<RunRecord> {
  return readRecord(store.folders, await findRunId(store.folders, id));
}

export async function* runLog({ store }: Session, id: string): AsyncGenerator<RunEvent> {
  yield* runEvents(store.folders, await findRunId(store.folders, id));
}
