import { closeSync, openSync, statSync, writeSync } from 'node:fs';
import { PRIVATE_FILE } from '@errand/core';
import { LOG_VERSION, type StepEventBody } from '../events.ts';
import { rowFile, runLog } from './layout.ts';
import { jsonAt } from './log-file.ts';
import type { RunRecord, StepRecord } from './record.ts';
import { rowMisfit } from './shapes.ts';

/** What a list shows of a run. */
export type RunRow = Omit<RunRecord, 'steps'>;

interface StoredRow {
  row: RunRow;
  socket: string;
  /** Of the run's own log, which grows when the run is resumed or ends. */
  logBytes: number;
  /** Every running step has logged something since this time. */
  activeSince: string;
}

/** With no more steps than this, a run's whole record is quick to read. */
const FEW_STEPS = 16;

/** Keeps the row of a run with many steps up to date, so that a list needn't read them, even if the run dies. */
export class RowWriter {
  readonly #folder: string;
  readonly #socket: string;
  readonly #running = new Set<StepRecord>();
  #file: number | undefined;
  #length = 0;

  constructor(folder: string, socket: string) {
    this.#folder = folder;
    this.#socket = socket;
  }

  /** Takes in an event of a step, once the record has. */
  update(record: RunRecord, step: StepRecord, { type }: StepEventBody): void {
    if (step.status === 'running') this.#running.add(step);
    else this.#running.delete(step);
    // The last step gives the run its output.
    if (type === 'usage' || type === 'step_end' || step === record.steps.at(-1)) this.write(record);
  }

  /** One write over the old row, since to empty or replace the file would make some file systems flush it. */
  write({ steps, ...row }: RunRecord): void {
    if (steps.length <= FEW_STEPS) return;
    let activeSince = new Date().toISOString();
    for (const { activeAt } of this.#running) if (activeAt && activeAt < activeSince) activeSince = activeAt;
    const stored: StoredRow = { row, socket: this.#socket, logBytes: statSync(runLog(this.#folder)).size, activeSince };
    const text = JSON.stringify(stored);
    this.#length = Math.max(this.#length, Buffer.byteLength(text));
    const bytes = Buffer.alloc(this.#length, ' ');
    bytes.write(text);
    this.#file ??= openSync(rowFile(this.#folder), 'w', PRIVATE_FILE);
    writeSync(this.#file, bytes, 0, bytes.length, 0);
  }

  close(): void {
    if (this.#file !== undefined) closeSync(this.#file);
    this.#file = undefined;
  }
}

/** Nothing, if the row is missing, damaged or out of date. */
export function storedRow(folder: string): StoredRow | undefined {
  const stored = jsonAt<StoredRow>(rowFile(folder));
  if (stored?.row?.version !== LOG_VERSION || rowMisfit(stored.row) !== undefined || !stored.socket) return undefined;
  return stored.logBytes === statSync(runLog(folder), { throwIfNoEntry: false })?.size ? stored : undefined;
}
