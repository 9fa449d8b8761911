import { appendFileSync, closeSync, mkdirSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cannotWrite, type Folders, PRIVATE_FILE, PRIVATE_FOLDER, toJson } from '@errand/core';
import {
  LOG_VERSION,
  type RunEvent,
  type RunEventBody,
  type RunStart,
  type StepEvent,
  type StepEventBody,
} from '../events.ts';
import type { Failure } from '../outcome.ts';
import type { StepSummary } from '../step.ts';
import { type ControlSocket, openControlSocket } from './control-socket.ts';
import { newRunId, runLog, runsFolder, stepLog, summaryFile } from './layout.ts';
import { RecordBuilder, type RunRecord } from './record.ts';

export interface JournalListeners {
  onEvent: ((event: RunEvent) => void) | undefined;
  /** The disk refused an event. The run must stop, since what it did next would not be stored. */
  onFault(failure: Failure): void;
}

const now = (): string => new Date().toISOString();

/** Takes each event of a live run to its log, to the record and to whoever is watching. */
export class Journal {
  fault: Failure | null = null;
  readonly #folder: string;
  readonly #socket: ControlSocket;
  readonly #builder: RecordBuilder;
  readonly #listeners: JournalListeners;
  readonly #openLogs = new Map<string, number>();

  static async begin(
    folders: Folders,
    plan: Pick<RunStart, 'mode' | 'steps'>,
    listeners: JournalListeners,
  ): Promise<Journal> {
    const runId = newRunId();
    const folder = join(runsFolder(folders), runId);
    let socket: ControlSocket | undefined;
    let isMade = false;
    try {
      mkdirSync(runsFolder(folders), { recursive: true, mode: PRIVATE_FOLDER });
      mkdirSync(folder, { mode: PRIVATE_FOLDER });
      isMade = true;
      socket = await openControlSocket(folder, runId);
      const start: RunStart = {
        type: 'run_start',
        at: now(),
        runId,
        version: LOG_VERSION,
        ...plan,
        socket: socket.path,
      };
      return new Journal(folder, socket, start, listeners);
    } catch (error) {
      socket?.close();
      // Half a start would be listed for ever, as a damaged run.
      if (isMade) rmSync(folder, { recursive: true, force: true });
      throw cannotWrite(folder, error);
    }
  }

  private constructor(folder: string, socket: ControlSocket, start: RunStart, listeners: JournalListeners) {
    this.#folder = folder;
    this.#socket = socket;
    this.#listeners = listeners;
    this.#builder = new RecordBuilder(start);
    this.#append(runLog(folder), start);
    this.#summarise();
    listeners.onEvent?.(start);
  }

  get record(): RunRecord {
    return this.#builder.record;
  }

  step(step: StepSummary, body: StepEventBody): void {
    const { backend } = this.#builder.step(step.id) ?? step;
    const stamp = { type: body.type, at: now(), runId: this.record.runId, step: step.id, agent: step.agent, backend };
    const event: StepEvent = Object.assign(stamp, body);
    const log = stepLog(this.#folder, step.id);
    this.#commit(event, () => this.#append(log, event));
    if (body.type === 'step_end') this.#closeLog(log);
  }

  end(body: Extract<RunEventBody, { type: 'run_end' }>): void {
    const event: RunEvent = Object.assign({ type: body.type, at: now(), runId: this.record.runId }, body);
    this.#commit(event, () => {
      this.#append(runLog(this.#folder), event);
      this.#summarise();
    });
  }

  close(): void {
    for (const log of this.#openLogs.keys()) this.#closeLog(log);
    this.#socket.close();
  }

  #commit(event: RunEvent, store: () => void): void {
    this.#builder.apply(event);
    try {
      // After a failed write the last line may be torn, and it must stay the last.
      if (!this.fault) store();
    } catch (error) {
      this.fault = { kind: 'storage', message: cannotWrite(this.#folder, error).message };
      this.#listeners.onFault(this.fault);
    }
    this.#listeners.onEvent?.(event);
  }

  #append(log: string, event: RunEvent): void {
    const file = this.#openLogs.get(log) ?? openSync(log, 'a', PRIVATE_FILE);
    this.#openLogs.set(log, file);
    appendFileSync(file, `${JSON.stringify(event)}\n`);
  }

  #closeLog(log: string): void {
    const file = this.#openLogs.get(log);
    if (file !== undefined) closeSync(file);
    this.#openLogs.delete(log);
  }

  /** A plain write will do: a reader rebuilds a torn summary from the logs. */
  #summarise(): void {
    writeFileSync(summaryFile(this.#folder), toJson(this.record), { mode: PRIVATE_FILE });
  }
}
