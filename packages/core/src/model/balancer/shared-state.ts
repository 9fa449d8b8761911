import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fnv1a from '@sindresorhus/fnv1a';
import type { Folders } from '../../folders.ts';
import type { Validator } from '../../schema/validator.ts';
import { PRIVATE_FILE, PRIVATE_FOLDER } from '../../store/write.ts';

/** A short name for some texts, from which a key among them can't be recovered. */
export function fingerprint(...texts: readonly string[]): string {
  return fnv1a(texts.join('\0'), { size: 64 }).toString(36);
}

/**
 * A small file through which processes share what they have learned. It is only ever advice, so one that is torn or
 * can't be written counts as absent, and never fails a run.
 */
export class SharedState<T> {
  readonly path: string;
  readonly #folder: string;
  readonly #isValid: Validator<T>;

  constructor({ data }: Folders, name: string, isValid: Validator<T>) {
    this.#folder = join(data, 'health');
    this.path = join(this.#folder, `${name}.json`);
    this.#isValid = isValid;
  }

  read(): T | undefined {
    try {
      const value: unknown = existsSync(this.path) ? JSON.parse(readFileSync(this.path, 'utf8')) : undefined;
      return this.#isValid(value) ? value : undefined;
    } catch {
      return undefined;
    }
  }

  write(value: T | undefined): void {
    try {
      mkdirSync(this.#folder, { recursive: true, mode: PRIVATE_FOLDER });
      if (value === undefined) rmSync(this.path, { force: true });
      else writeFileSync(this.path, JSON.stringify(value), { mode: PRIVATE_FILE });
    } catch {
      // The run goes on with what this process knows.
    }
  }
}
