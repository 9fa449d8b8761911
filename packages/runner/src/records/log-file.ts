import { appendFileSync, existsSync, truncateSync } from 'node:fs';
import { asFields, readRunFile, UsageError } from '@errand/core';
import { LOG_VERSION, type RunEvent } from '../events.ts';
import { eventMisfit } from './shapes.ts';

const NEWLINE = 0x0a;

const bytesAt = (path: string): Buffer => (existsSync(path) ? readRunFile(path) : Buffer.alloc(0));

/** Trimming also drops the byte order mark that an editor may have added. */
const textIn = (bytes: Buffer, start?: number, end?: number): string => bytes.toString('utf8', start, end).trim();

/** Core's `jsonOrNothing` also limits the nesting, for what strangers send, and that doubles the time to read a run. */
function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Nothing, if the file is missing or torn. */
export function jsonAt<T>(path: string): T | undefined {
  return (parsed(textIn(bytesAt(path))) ?? undefined) as T | undefined;
}

/** A last line with no end may have been torn by a kill, and is then ignored. */
export function* readLog(path: string): Generator<RunEvent> {
  const bytes = bytesAt(path);
  for (let start = 0, number = 1; start < bytes.length; number++) {
    const end = bytes.indexOf(NEWLINE, start) + 1 || bytes.length;
    const line = textIn(bytes, start, end);
    const event = parsed(line);
    start = end;
    if (line === '' || (event === undefined && bytes[end - 1] !== NEWLINE)) continue;
    if (Number(asFields(event).version) > LOG_VERSION)
      throw new UsageError(`${path} was written by a newer errand. Upgrade to read it.`);
    const way = eventMisfit(event);
    if (way !== undefined) {
      const cause = way === '' ? 'not valid JSON, or not an event' : `"${way.slice(1)}" is missing or wrong`;
      throw new UsageError(`${path}, line ${number}: ${cause}. Mend or remove that line.`);
    }
    yield event as RunEvent;
  }
}

/** Makes a log fit to be appended to, holding just what `readLog` found in it. */
export function mendLog(path: string): void {
  const bytes = bytesAt(path);
  const end = bytes.lastIndexOf(NEWLINE) + 1;
  if (end === bytes.length) return;
  if (parsed(textIn(bytes, end)) === undefined) truncateSync(path, end);
  else appendFileSync(path, '\n');
}
