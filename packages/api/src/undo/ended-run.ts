import { type Folders, withLock } from '@errand/core';
import { findRunId, type RunRecord, readRecord, runFolder, runLock, stillRunning } from '@errand/runner';

/** Acts on a run that has ended. The lock keeps a resume from starting meanwhile. */
export async function withEndedRun<T>(
  folders: Folders,
  id: string,
  act: (record: RunRecord) => Promise<T>,
): Promise<T> {
  const runId = await findRunId(folders, id);
  return withLock(runLock(runFolder(folders, runId)), async () => {
    const record = await readRecord(folders, runId);
    if (record.status === 'running') throw stillRunning(runId);
    return act(record);
  });
}
