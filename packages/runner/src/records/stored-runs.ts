import { createReadStream, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { type Folders, listFolder, refusePath, UsageError, unknownName } from '@errand/core';
import { LOG_VERSION, type RunEvent, type RunStart } from '../events.ts';
import { exitCodeOf, type Failure, statusOf } from '../outcome.ts';
import { isAlive } from './control-socket.ts';
import { RUN_ID, runLog, runsFolder, stepLog, summaryFile } from './layout.ts';
import { RecordBuilder, type RunRecord } from './record.ts';

const DIED: Failure = { kind: 'died', message: 'Its process ended before the run did.' };

/** Newest first. */
export function runIds(folders: Folders): string[] {
  return listFolder(runsFolder(folders))
    .filter((name) => RUN_ID.test(name))
    .sort()
    .reverse();
}

/** Takes an id, a unique prefix of one, or `last`. */
export async function findRunId(folders: Folders, typed: string): Promise<string> {
  refusePath('run', typed);
  // As the start of every id, an unset variable would pick a run.
  if (typed === '') throw new UsageError('The run id is empty. Give an id from /run list, or last.');
  const ids = runIds(folders);
  const [id, rival] = typed === 'last' ? ids.slice(0, 1) : ids.filter((other) => other.startsWith(typed.toLowerCase()));
  if (id === undefined)
    throw new UsageError(`${await unknownName('run', typed, ids.slice(0, 5))} /run list shows the stored runs.`);
  if (rival !== undefined)
    throw new UsageError(`"${typed}" fits several runs, such as ${id} and ${rival}. Give more of the id.`);
  return id;
}

function parsed<T>(text: string): T | undefined {
  try {
    return JSON.parse(text) ?? undefined;
  } catch {
    return undefined;
  }
}

/** The last line may be torn by a kill, and is then ignored. */
async function* readLog(path: string): AsyncGenerator<RunEvent> {
  if (!existsSync(path)) return;
  let number = 0;
  let torn: number | undefined;
  for await (const line of createInterface({ input: createReadStream(path), crlfDelay: Number.POSITIVE_INFINITY })) {
    number++;
    if (line === '') continue;
    if (torn) throw new UsageError(`${path}, line ${torn}: not valid JSON. Mend or remove that line.`);
    const event = parsed<RunEvent>(line);
    if (event) yield event;
    else torn = number;
  }
}

async function readStart(folder: string): Promise<RunStart> {
  for await (const event of readLog(runLog(folder))) {
    if (event.type !== 'run_start') break;
    if (event.version <= LOG_VERSION) return event;
    throw new UsageError(`${folder} was written by a newer errand. Upgrade to read it.`);
  }
  throw new UsageError(`${runLog(folder)} is missing or damaged, so this run can't be read. Remove its folder.`);
}

/** A run's start, then each step's events, then its end. */
export async function* runEvents(folders: Folders, runId: string): AsyncGenerator<RunEvent> {
  const folder = join(runsFolder(folders), runId);
  const start = await readStart(folder);
  // Read first, so that an end is never given without the events that came before it.
  const ends: RunEvent[] = [];
  for await (const event of readLog(runLog(folder))) if (event.type !== 'run_start') ends.push(event);
  yield start;
  for (const step of start.steps) yield* readLog(stepLog(folder, step.id));
  yield* ends;
}

/** The summary of a run that has ended, and otherwise a record rebuilt from the logs. */
export async function readRecord(folders: Folders, runId: string): Promise<RunRecord> {
  const folder = join(runsFolder(folders), runId);
  const summary = existsSync(summaryFile(folder))
    ? parsed<RunRecord>(readFileSync(summaryFile(folder), 'utf8'))
    : undefined;
  if (summary?.endedAt && summary.version === LOG_VERSION) return summary;

  const start = await readStart(folder);
  // Asked before the logs are read: a run that ends in between then shows its end, and not as having died.
  const alive = await isAlive(start.socket);
  const builder = new RecordBuilder(start);
  for await (const event of runEvents(folders, runId)) builder.apply(event);
  const { record } = builder;
  if (alive || record.endedAt) return record;
  const ending = { status: statusOf(DIED), failure: DIED };
  for (const step of record.steps) if (step.status === 'running') Object.assign(step, ending);
  return Object.assign(record, ending, { exitCode: exitCodeOf(DIED) });
}
