import { appendFileSync, closeSync, fstatSync, mkdirSync, openSync, readSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Folders, PRIVATE_FILE, PRIVATE_FOLDER, remembered } from '@errand/core';
import { addDollars } from './usage.ts';

/** What has been spent on one day. Every process appends its amounts to one file, a line each, so none needs a lock. */
class Ledger {
  readonly #path: string;
  #offset = 0;
  #total = 0;

  constructor(path: string) {
    this.#path = path;
  }

  add(dollars: number): void {
    mkdirSync(dirname(this.#path), { recursive: true, mode: PRIVATE_FOLDER });
    // The first newline ends any line that a full disk has torn.
    appendFileSync(this.#path, `\n${dollars.toFixed(12)}\n`, { mode: PRIVATE_FILE });
  }

  /** Reads only what is new since the last call. */
  total(): number {
    const file = openSync(this.#path, 'r');
    try {
      const { size } = fstatSync(file);
      // The user has deleted it, to start the day afresh.
      if (size < this.#offset) [this.#offset, this.#total] = [0, 0];
      const fresh = Buffer.alloc(size - this.#offset);
      readSync(file, fresh, 0, fresh.length, this.#offset);
      const end = fresh.lastIndexOf('\n') + 1;
      for (const line of fresh.toString('latin1', 0, end).split('\n'))
        this.#total = addDollars(this.#total, Number(line) || 0);
      this.#offset += end;
      return this.#total;
    } finally {
      closeSync(file);
    }
  }
}

const ledgers = new Map<string, Ledger>();

/** Days are in UTC, so that all processes agree on them. */
export function todaysLedger({ data }: Folders): Ledger {
  const path = join(data, 'spending', new Date().toISOString().slice(0, 10));
  return remembered(ledgers, path, () => new Ledger(path));
}
