export const REDACTED = '[redacted by errand]';

/** Anything shorter, such as the placeholder `ollama`, would be found in ordinary text. */
const SHORTEST_SECRET = 16;

/** Takes known keys out of text. */
export class Redactor {
  #secrets: string[] = [];

  add(...values: readonly (string | undefined)[]): void {
    const long = values.map((value) => value?.trim() ?? '').filter((value) => value.length >= SHORTEST_SECRET);
    // A key may also stand in a URL, or inside JSON such as a call's arguments.
    const forms = long.flatMap((value) => [value, encodeURIComponent(value), JSON.stringify(value).slice(1, -1)]);
    this.#secrets = [...new Set([...this.#secrets, ...forms])].sort((a, b) => b.length - a.length);
  }

  text(text: string): string {
    return text.length < SHORTEST_SECRET
      ? text
      : this.#secrets.reduce((rest, secret) => rest.replaceAll(secret, REDACTED), text);
  }

  /** A copy of JSON data with every text in it redacted. */
  data<T>(value: T): T {
    if (typeof value === 'string') return this.text(value) as T;
    if (typeof value !== 'object' || value === null || this.#secrets.length === 0) return value;
    if (Array.isArray(value)) return value.map((item) => this.data(item)) as T;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [this.text(key), this.data(item)])) as T;
  }
}
