import { inertInTerminal, oneLine } from '../../terminal/inert.ts';

/** Text with its control characters spelt out, and its middle cut if it is longer than `most`. */
export function excerpt(text: string, most: number): string {
  const shown = inertInTerminal(text);
  if (shown.length <= most) return shown;
  const half = Math.floor(most / 2);
  return `${shown.slice(0, half)}\n[${shown.length - 2 * half} characters cut]\n${shown.slice(-half)}`;
}

/** The same on one line, cut at its end. */
export const brief = (text: string, most = 80): string => oneLine(inertInTerminal(oneLine(text, most)), most);

export interface Passage {
  kind: string;
  head: string;
  body: string;
}

/** What a passage takes up in markup, beyond its text. */
const OVERHEAD = 60;
const sizeOf = ({ head, body }: Passage): number => head.length + body.length + OVERHEAD;

/** Keeps the start and the end of a transcript, in about `room` characters. */
export class Transcript {
  readonly #start: Passage[] = [];
  readonly #end: Passage[] = [];
  readonly #room: number;
  #size = 0;
  #cut = 0;

  constructor(room: number) {
    this.#room = room;
  }

  add({ kind, head, body }: Passage): void {
    const most = Math.min(20_000, this.#room / 5);
    const passage = { kind, head: excerpt(head, 400), body: excerpt(body.trimEnd(), most) };
    this.#size += sizeOf(passage);
    (this.#end.length === 0 && this.#size <= this.#room / 2 ? this.#start : this.#end).push(passage);
    for (; this.#size > this.#room && this.#end.length > 1; this.#cut++)
      this.#size -= sizeOf(this.#end.shift() as Passage);
  }

  get passages(): Passage[] {
    const gap = { kind: 'cut', head: `[${this.#cut} entries cut; /run log has them all]`, body: '' };
    return [...this.#start, ...(this.#cut > 0 ? [gap] : []), ...this.#end];
  }
}
