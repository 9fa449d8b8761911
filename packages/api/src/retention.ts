import { UsageError } from '@errand/core';
import {
  findRunId,
  isArchived,
  type RunRecord,
  readRecord,
  removeRun,
  runIds,
  setArchived,
  stillRunning,
} from '@errand/runner';
import { lastActivity } from './runs.ts';
import type { Session } from './session.ts';

const RETENTION_DAYS = 30;
const DAY_MS = 86_400_000;

export async function archiveRun({ store: { folders } }: Session, id: string, archived: boolean): Promise<string> {
  const runId = await findRunId(folders, id);
  if (archived && (await readRecord(folders, runId)).status === 'running') throw stillRunning(runId);
  setArchived(folders, runId, archived);
  return runId;
}

/** Removes the runs that ended long enough ago, except archived ones and those that hold work which was never merged. */
export async function pruneRuns(
  session: Session,
  days: number = RETENTION_DAYS,
): Promise<{ removed: string[]; keptForWork: string[] }> {
  if (!(days >= 0)) throw new UsageError('--older-than takes a number of days, 0 or more.');
  const {
    store: { folders },
    warn,
    confirm,
  } = session;
  const keptForWork = new Set<string>();
  async function mayGo(record: RunRecord): Promise<boolean> {
    const { runId, status, endedAt, steps } = record;
    const last = endedAt ?? lastActivity(record);
    if (status === 'running' || isArchived(folders, runId) || Date.parse(last) > Date.now() - days * DAY_MS)
      return false;
    if (!steps.some(({ merge }) => merge)) return true;
    const { isUnmerged, withLaterMerges } = await import('./isolation/stored-work.ts');
    await withLaterMerges(session, record);
    if (steps.some(({ merge }) => merge && isUnmerged(merge))) keptForWork.add(runId);
    return !keptForWork.has(runId);
  }
  const old: string[] = [];
  for (const id of runIds(folders)) {
    const isOld = await readRecord(folders, id).then(mayGo, (error: Error) => warn(error.message));
    if (isOld) old.push(id);
  }
  if (old.length > 0) await confirm(`Remove ${old.length} of the stored runs, with their transcripts?`);
  const removed: string[] = [];
  async function letGo(record: RunRecord): Promise<boolean> {
    if (!(await mayGo(record))) return false;
    if (record.steps.some(({ merge }) => merge))
      await (await import('./isolation/worktrees.ts')).forgetWork(session, record);
    return true;
  }
  for (const id of old) if (await removeRun(folders, id, letGo)) removed.push(id);
  return { removed, keptForWork: [...keptForWork] };
}
