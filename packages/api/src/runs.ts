import { timerMs, UsageError } from '@errand/core';
import {
  findRunId,
  findStep,
  followRun,
  isArchived,
  quickRow,
  type Request,
  type RunEvent,
  type RunRecord,
  type RunRow,
  readRecord,
  runEvents,
  runIds,
  type StepRecord,
  tell,
  waitForRun,
} from '@errand/runner';
import { type Session, userSettings } from './session.ts';

const STALLED_AFTER_SECONDS = 300;
const LISTED_RUNS = 100;

async function quietLimitMs(session: Session): Promise<number> {
  return ((await userSettings(session)).stalledAfterSeconds ?? STALLED_AFTER_SECONDS) * 1000;
}

/** Gives the test of whether a step is running but has been quiet for long. One that waits for an approval isn't stalled. */
export async function stallTest(session: Session): Promise<(step: StepRecord) => boolean> {
  const quietMs = await quietLimitMs(session);
  return ({ status, approvals, activeAt }) =>
    status === 'running' && approvals.length === 0 && Date.parse(activeAt ?? '') < Date.now() - quietMs;
}

export function lastActivity({ steps, startedAt }: RunRecord): string {
  return steps.reduce((last, { activeAt }) => (activeAt && activeAt > last ? activeAt : last), startedAt);
}

async function withStalls(session: Session, record: RunRecord): Promise<RunRecord> {
  if (record.status !== 'running') return record;
  const isStalled = await stallTest(session);
  for (const step of record.steps) step.stalled = isStalled(step);
  return Object.assign(record, { stalled: record.steps.some((step) => step.stalled) });
}

async function rowOf(session: Session, id: string): Promise<RunRow> {
  const { steps: _steps, ...row } = await withStalls(session, await readRecord(session.store.folders, id));
  return row;
}

/** The latest runs, newest first; -1 gives all. A damaged run is warned about, and hides no other. */
export async function listRuns(session: Session, limit: number = LISTED_RUNS, archived = false): Promise<RunRow[]> {
  if (limit !== -1 && !(Number.isInteger(limit) && limit > 0))
    throw new UsageError('--limit takes a positive whole number, or -1 for all.');
  const {
    store: { folders },
    warn,
  } = session;
  const rows: RunRow[] = [];
  for (const id of runIds(folders)) {
    if (isArchived(folders, id) !== archived) continue;
    if (rows.length === limit) {
      warn(`These are the latest ${limit} runs. --limit -1 lists all.`);
      break;
    }
    try {
      rows.push((await quickRow(folders, id, () => quietLimitMs(session))) ?? (await rowOf(session, id)));
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      warn(error.message);
    }
  }
  return rows;
}

export async function runStatus(session: Session, id: string): Promise<RunRecord> {
  const { folders } = session.store;
  const record = await readRecord(folders, await findRunId(folders, id));
  if (record.steps.some(({ merge }) => merge))
    await (await import('./isolation/stored-work.ts')).withLaterMerges(session, record);
  return withStalls(session, record);
}

export async function* runLog(
  session: Session,
  id: string,
  options: { step?: string; follow?: boolean; signal?: AbortSignal } = {},
): AsyncGenerator<RunEvent> {
  const { folders } = session.store;
  const runId = await findRunId(folders, id);
  const only = options.step === undefined ? undefined : findStep(await readRecord(folders, runId), options.step).id;
  for await (const event of options.follow ? followRun(folders, runId, options.signal) : runEvents(folders, runId)) {
    if (only === undefined || ('step' in event && event.step === only)) yield event;
  }
}

/** -1 is no limit. */
export function waitLimit(seconds: number): AbortSignal | undefined {
  if (seconds === -1) return undefined;
  if (seconds < 0) throw new UsageError('--timeout takes a number of seconds, or -1 for no limit.');
  return AbortSignal.timeout(timerMs(seconds));
}

/** The record once the run has ended, or as it stands when the signal fires. */
export async function waitRun(session: Session, id: string, signal?: AbortSignal): Promise<RunRecord> {
  const { folders } = session.store;
  return withStalls(session, await waitForRun(folders, await findRunId(folders, id), signal));
}

/** Stops a run and waits for it to end, or stops one step. To stop a run that has ended is no error. */
export async function stopRun(session: Session, id: string, step?: string): Promise<RunRecord> {
  const { folders } = session.store;
  const runId = await findRunId(folders, id);
  await tell(folders, runId, { type: 'stop', step });
  if (step === undefined) return waitForRun(folders, runId);
  const record = await readRecord(folders, runId);
  // A run that had ended has not checked the name.
  findStep(record, step);
  return record;
}

/** Sends a message or answers an approval. Resolves to the step or the request that it went to. */
export async function steerRun(
  { store: { folders } }: Session,
  id: string,
  request: Extract<Request, { type: 'send' | 'decide' }>,
): Promise<string> {
  if (request.type === 'send' && request.text.trim() === '')
    throw new UsageError('The message is empty. Say in quotes what the agent should know.');
  const runId = await findRunId(folders, id);
  const answer = await tell(folders, runId, request);
  if (!answer) throw new UsageError(`The run ${runId} has ended. /run resume ${runId} "MESSAGE" follows it up.`);
  return answer.subject ?? '';
}
