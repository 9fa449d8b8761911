import { existsSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { cannotWrite, type Folders, withLock } from '@errand/core';
import { archiveMark, runFolder, runLock } from './layout.ts';
import type { RunRecord } from './record.ts';
import { readRecord } from './stored-runs.ts';

export function isArchived(folders: Folders, runId: string): boolean {
  return existsSync(archiveMark(runFolder(folders, runId)));
}

/** An archived run is left out of lists, and is never pruned. */
export function setArchived(folders: Folders, runId: string, archived: boolean): void {
  const mark = archiveMark(runFolder(folders, runId));
  try {
    if (archived) writeFileSync(mark, '');
    else rmSync(mark, { force: true });
  } catch (error) {
    throw cannotWrite(mark, error);
  }
}

/** Removes a run if it may still go, which is judged under the lock that a resume takes. */
export function removeRun(
  folders: Folders,
  runId: string,
  mayGo: (record: RunRecord) => Promise<boolean>,
): Promise<boolean> {
  const folder = runFolder(folders, runId);
  return withLock(runLock(folder), async () => {
    if (!(await mayGo(await readRecord(folders, runId)))) return false;
    // Renamed first, so that a kill leaves no half of a run.
    renameSync(folder, `${folder}.removed`);
    rmSync(`${folder}.removed`, { recursive: true, force: true });
    return true;
  });
}
