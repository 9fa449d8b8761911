import { appendFileSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import { MIB } from '@errand/core';
import type { Redactor } from '../secrets/redactor.ts';

const HEAD = { bytes: 8000, lines: 200 };
const TAIL = { bytes: 22_000, lines: 600 };
export const MOST_SAVED: number = 32 * MIB;
/** Text waits until this much more has come, so that no key is split between two pieces. */
const HELD: number = 64 * 1024;

export interface Store {
  path: string;
  /** What the model calls it. */
  name: string;
  /** How many bytes may be saved. */
  room: number;
}

const linesOf = (text: string): string[] => text.split(/(?<=\n)/);

/** Collects a command's output in bounded memory: redacted first, then cut to its head and tail. */
export class Output {
  saved = 0;
  readonly #redactor: Redactor;
  readonly #store: Store;
  #pending = '';
  #head: Buffer = Buffer.alloc(0);
  #tail: Buffer = Buffer.alloc(0);
  #total = 0;

  constructor(redactor: Redactor, store: Store) {
    this.#redactor = redactor;
    this.#store = store;
  }

  add(text: string): void {
    this.#pending += text;
    if (this.#pending.length < 4 * HELD) return;
    const clean = this.#redactor.text(this.#pending);
    const end = Math.max(0, clean.length - HELD);
    const cut = (clean.codePointAt(end - 1) ?? 0) > 0xffff ? end - 1 : end;
    this.#keep(clean.slice(0, cut));
    this.#pending = clean.slice(cut);
  }

  #keep(text: string): void {
    const bytes = Buffer.from(text);
    if (this.#head.length < HEAD.bytes)
      this.#head = Buffer.concat([this.#head, bytes.subarray(0, HEAD.bytes - this.#head.length)]);
    this.#tail = Buffer.concat([this.#tail, bytes.subarray(-TAIL.bytes)]).subarray(-TAIL.bytes);
    const part = bytes.subarray(0, this.saved === this.#total ? Math.max(0, this.#store.room - this.saved) : 0);
    this.#total += bytes.length;
    try {
      if (part.length > 0) appendFileSync(this.#store.path, part);
      this.saved += part.length;
    } catch {
      // On a full disk, the note says how much was saved.
    }
  }

  finish(): string {
    const rest = this.#redactor.text(this.#pending);
    const isShort =
      Buffer.byteLength(rest) <= HEAD.bytes + TAIL.bytes && linesOf(rest).length <= HEAD.lines + TAIL.lines;
    if (this.#total === 0 && isShort) return this.#plain(rest);
    this.#keep(rest);
    const head = linesOf(this.#head.toString()).slice(0, HEAD.lines).join('');
    const unseen = this.#tail.subarray(Math.max(0, this.#tail.length - (this.#total - Buffer.byteLength(head))));
    const tail = linesOf(unseen.toString()).slice(-TAIL.lines).join('');
    const what =
      this.saved === this.#total ? `All ${this.#total} bytes` : `The first ${this.saved} of ${this.#total} bytes`;
    const note = `[The middle is left out. ${what} are in ${this.#store.name}: use read or grep.]`;
    return this.#plain(`${head.replace(/\ufffd?\n?$/, '')}\n${note}\n${tail.replace(/^\ufffd+/, '')}`);
  }

  /** Taking colours out may join the halves of a key. */
  #plain(text: string): string {
    return this.#redactor.text(stripVTControlCharacters(text));
  }
}
