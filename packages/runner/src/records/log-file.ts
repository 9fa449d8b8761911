import { appendFileSync, existsSync, readFileSync, truncateSync } from 'node:fs';
import { UsageError } from '@errand/core';
import type { RunEvent } from '../events.ts';

const NEWLINE = 0x0a;

export function parsed<T>(text: string): T | undefined {
  try {
    return JSON.parse(text) ?? undefined;
  } catch {
    return undefined;
  }
}

/** The last line may be torn by a kill, and is then ignored. */
export function* readLog(path: string): Generator<RunEvent> {
  const bytes = existsSync(path) ? readFileSync(path) : Buffer.alloc(0);
  for (let start = 0, number = 1; start < bytes.length; number++) {
    const end = bytes.indexOf(NEWLINE, start) + 1 || bytes.length;
    const line = bytes.toString('utf8', start, end);
    const event = parsed<RunEvent>(line);
    if (event) yield event;
    else if (end < bytes.length && line.trim() !== '')
      throw new UsageError(`${path}, line ${number}: not valid JSON. Mend or remove that line.`);
    start = end;
  }
}

/** Makes a log fit to be appended to, holding just what `readLog` found in it. */
export function mendLog(path: string): void {
  const bytes = existsSync(path) ? readFileSync(path) : Buffer.alloc(0);
  const end = bytes.lastIndexOf(NEWLINE) + 1;
  if (end === bytes.length) return;
  if (parsed(bytes.toString('utf8', end))) appendFileSync(path, '\n');
  else truncateSync(path, end);
}
