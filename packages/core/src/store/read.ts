import { closeSync, constants, openSync, readSync, statSync } from 'node:fs';
import { decodeText, readBytes } from '../text-file.ts';
import { UsageError } from '../usage-error.ts';
import { DOCUMENT_LIMIT } from './document.ts';

/** The most that Node reads at once. */
export const LOG_LIMIT: number = 2 ** 31 - 2 ** 20;

/** Opening a pipe waits for a writer. One that the user names has one, but one that errand comes upon may never. */
function refusePipe(path: string): void {
  let isPipe = false;
  try {
    isPipe = statSync(path).isFIFO();
  } catch {
    // The read names the cause.
  }
  if (isPipe) throw new UsageError(`Can't read ${path}: it is a pipe. Put a file in its place, or remove it.`);
}

const SMALL_FILE = 64 * 1024;
let scratch: Buffer | undefined;

/**
 * A small file's bytes, which last until the next call. A list reads thousands, and a `stat` and a buffer for each would
 * take longer than the reading. A pipe is opened without waiting, and refuses a read at a position.
 */
function readSmall(path: string): Buffer | undefined {
  scratch ??= Buffer.allocUnsafeSlow(SMALL_FILE);
  let file: number | undefined;
  try {
    file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const size = readSync(file, scratch, 0, SMALL_FILE - 1, 0);
    return readSync(file, scratch, size, 1, size) === 0 ? scratch.subarray(0, size) : undefined;
  } catch {
    // The full read names the cause.
    return undefined;
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

function readFound(path: string, limit: number): Buffer {
  refusePipe(path);
  return readBytes(path, limit);
}

/** Reads a file that errand finds by itself. */
export function readStored(path: string): string {
  return decodeText(readSmall(path) ?? readFound(path, DOCUMENT_LIMIT), path);
}

/** Reads one of a run's files, which have no limit of their own. */
export function readRunFile(path: string): Buffer {
  return readFound(path, LOG_LIMIT);
}
