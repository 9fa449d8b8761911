import { writtenForms } from '@errand/core';

export const REDACTED = '[redacted by errand]';

/** Anything shorter, such as the placeholder `ollama`, would be found in ordinary text. */
const SHORTEST_SECRET = 16;
/** Less than this of a key gives little away, and may well be ordinary text. */
const SHORTEST_PART = 8;

/** Takes known keys out of text. */
export class Redactor {
  #secrets: string[] = [];

  add(...values: readonly (string | undefined)[]): void {
    const long = values.map((value) => value?.trim() ?? '').filter((value) => value.length >= SHORTEST_SECRET);
    const forms = long.flatMap(writtenForms);
    this.#secrets = [...new Set([...this.#secrets, ...forms])].sort((a, b) => b.length - a.length);
  }

  text(text: string): string {
    return text.length < SHORTEST_SECRET
      ? text
      : this.#secrets.reduce((rest, secret) => rest.replaceAll(secret, REDACTED), text);
  }

  /** For text that was cut out of a longer one, and so may begin or end in the middle of a key. */
  piece(piece: string): string {
    let text = this.text(piece);
    if (text.length >= SHORTEST_PART && this.#secrets.some((secret) => secret.includes(text))) return REDACTED;
    for (const secret of this.#secrets)
      for (let size = Math.min(secret.length - 1, text.length); size >= SHORTEST_PART; size--) {
        if (text.startsWith(secret.slice(-size))) text = REDACTED + text.slice(size);
        if (text.endsWith(secret.slice(0, size))) text = text.slice(0, -size) + REDACTED;
      }
    return text;
  }

  /** A copy of JSON data with every text in it redacted. */
  data<T>(value: T): T {
    if (typeof value === 'string') return this.text(value) as T;
    if (typeof value !== 'object' || value === null || this.#secrets.length === 0) return value;
    if (Array.isArray(value)) return value.map((item) => this.data(item)) as T;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [this.text(key), this.data(item)])) as T;
  }
}
