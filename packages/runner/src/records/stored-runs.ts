import { existsSync } from 'node:fs';
import { type Folders, listFolder, refusePath, sameName, UsageError, unknownName } from '@errand/core';
import { isAlive } from '../control/socket.ts';
import { Conversation } from '../conversation.ts';
import { LOG_VERSION, type RunEvent, type RunStart, type StepEvent } from '../events.ts';
import { endingOf, type Failure, statusOf } from '../outcome.ts';
import { planFile, RUN_ID, runFolder, runLog, runsFolder, stepLog, summaryFile } from './layout.ts';
import { jsonAt, readLog } from './log-file.ts';
import { RecordBuilder, type RunRecord, type StepRecord } from './record.ts';
import { type RunRow, storedRow } from './row.ts';
import { recordMisfit } from './shapes.ts';

export const DIED: Failure = { kind: 'died', message: 'Its process ended before the run did. /run resume carries on.' };

export const stillRunning = (runId: string): UsageError =>
  new UsageError(`The run ${runId} is still running. Use /run send, wait or stop.`);

/** Newest first. */
export function runIds(folders: Folders): string[] {
  return listFolder(runsFolder(folders))
    .filter((name) => RUN_ID.test(name))
    .sort()
    .reverse();
}

/** Whether a run's log says so. One that hasn't may have died. */
export function hasEnded(folders: Folders, runId: string): boolean {
  return ownEvents(runFolder(folders, runId)).at(-1)?.type === 'run_end';
}

/** Takes an id, a unique prefix of one, or `last`. */
export async function findRunId(folders: Folders, typed: string): Promise<string> {
  refusePath('run', typed);
  // As the start of every id, an unset variable would pick a run.
  if (typed === '') throw new UsageError('The run id is empty. Give an id from /run list, or last.');
  if (RUN_ID.test(typed) && existsSync(runFolder(folders, typed))) return typed;
  const ids = runIds(folders);
  const [id, rival] = typed === 'last' ? ids.slice(0, 1) : ids.filter((other) => other.startsWith(typed.toLowerCase()));
  if (id === undefined)
    throw new UsageError(`${await unknownName('run', typed, ids.slice(0, 5))} /run list shows the stored runs.`);
  if (rival !== undefined)
    throw new UsageError(`"${typed}" fits several runs, such as ${id} and ${rival}. Give more of the id.`);
  return id;
}

/** Chooses a step by its id, tracking name or agent. Without a name, there must be just one `among` those given. */
export function findStep(
  { steps }: RunRecord,
  typed: string | undefined,
  among: readonly StepRecord[] = steps,
): StepRecord {
  const by = (key: 'id' | 'name' | 'agent'): StepRecord[] => steps.filter((step) => sameName(step[key], typed ?? ''));
  const found =
    typed === undefined ? among : ([by('id'), by('name'), by('agent')].find((some) => some.length > 0) ?? []);
  if (found.length === 1) return found[0] as StepRecord;
  const choices = (found.length > 1 ? found : steps)
    .slice(0, 12)
    .map(({ id, name, agent }) => `${id} (${name}, ${agent})`);
  const cause =
    found.length > 1
      ? `${typed === undefined ? 'The run has' : `"${typed}" fits`} several steps`
      : `No step fits${typed ? ` "${typed}"` : ''}`;
  throw new UsageError(`${cause}. Choose one with --step: ${choices.join(', ')}.`);
}

/** The events of the run itself, beginning with its start. */
function ownEvents(folder: string): [RunStart, ...RunEvent[]] {
  const [start, ...rest] = readLog(runLog(folder));
  if (start?.type !== 'run_start')
    throw new UsageError(`${runLog(folder)} is missing or damaged, so this run can't be read. Remove its folder.`);
  return [start, ...rest];
}

/** The socket of the process that last took the run up. */
export function socketOf(folders: Folders, runId: string): string {
  const last = ownEvents(runFolder(folders, runId)).findLast(
    (event) => event.type === 'run_start' || event.type === 'run_resume',
  );
  return last?.socket ?? '';
}

export function stepEvents(folders: Folders, runId: string, stepId: string): Iterable<StepEvent> {
  return readLog(stepLog(runFolder(folders, runId), stepId)) as Iterable<StepEvent>;
}

/** A run's start, then each step's events, then the rest of its own, with those of each step that was added. */
export function* runEvents(folders: Folders, runId: string): Generator<RunEvent> {
  // Read first, so that an end is never given without the events that came before it.
  const [start, ...rest] = ownEvents(runFolder(folders, runId));
  yield start;
  for (const step of start.steps) yield* stepEvents(folders, runId, step.id);
  for (const event of rest) {
    yield event;
    if (event.type === 'step_added') yield* stepEvents(folders, runId, event.summary.id);
  }
}

export function storedConversation(folders: Folders, runId: string, stepId: string): Conversation {
  const conversation = new Conversation();
  for (const event of stepEvents(folders, runId, stepId)) conversation.apply(event);
  return conversation;
}

/** What the run was made from, as its maker stored it. */
export function storedPlan<T>(folders: Folders, runId: string, isWhole: (plan: T) => boolean): T {
  const path = planFile(runFolder(folders, runId));
  const plan = jsonAt<T>(path);
  if (!plan || !isWhole(plan))
    throw new UsageError(
      `${path} is missing or damaged, so this run can't be resumed. Start the task again, with --fork ${runId}.`,
    );
  return plan;
}

export function rebuild(folders: Folders, runId: string): RecordBuilder {
  const events = runEvents(folders, runId);
  const builder = new RecordBuilder(events.next().value as RunStart);
  for (const event of events) builder.apply(event);
  return builder;
}

/** The summary of a run that has ended, and otherwise a record rebuilt from the logs. */
export async function readRecord(folders: Folders, runId: string): Promise<RunRecord> {
  const path = summaryFile(runFolder(folders, runId));
  const summary = jsonAt<RunRecord>(path);
  if (summary?.endedAt && summary.version === LOG_VERSION && recordMisfit(summary) === undefined) return summary;

  // Asked before the logs are read: a run that ends in between then shows its end, and not as having died.
  const alive = await isAlive(socketOf(folders, runId));
  const { record } = rebuild(folders, runId);
  if (alive || record.endedAt) return record;
  for (const step of record.steps)
    if (step.status === 'running') Object.assign(step, { status: statusOf(DIED), failure: DIED, approvals: [] });
  return Object.assign(record, endingOf(DIED));
}

/** A run's row, where it can be had without reading the steps. Only they can show whether a quiet run has stalled. */
export async function quickRow(
  folders: Folders,
  runId: string,
  quietLimitMs: () => Promise<number>,
): Promise<RunRow | undefined> {
  const folder = runFolder(folders, runId);
  const stored = storedRow(folder);
  if (!stored || stored.row.endedAt) return stored?.row;
  if (await isAlive(stored.socket))
    return Date.now() - Date.parse(stored.activeSince) <= (await quietLimitMs())
      ? { ...stored.row, stalled: false }
      : undefined;
  // Read again, since the run may have ended or been resumed in between.
  if (storedRow(folder)?.logBytes !== stored.logBytes) return undefined;
  return { ...stored.row, ...endingOf(DIED) };
}
