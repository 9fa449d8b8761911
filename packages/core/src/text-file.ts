import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { errorCode, errorMessage, UsageError } from './usage-error.ts';

export const MIB: number = 1024 * 1024;

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file. Check the path.',
  ENOTDIR: 'there is no such file. Check the path.',
  EISDIR: 'it is a folder. Name a file.',
  EACCES: 'permission denied. Check its owner and mode.',
};

export function tooLarge(name: string, limit: number): UsageError {
  return new UsageError(`${name} is larger than the limit of ${limit / MIB} MiB. Use a smaller one.`);
}

/** Reads a file that the user named. It may be a pipe or a device, so the limit holds whatever its size claims. */
export function readBytes(path: string, limit: number): Buffer {
  let file: number | undefined;
  try {
    file = openSync(path, 'r');
    const { size } = fstatSync(file);
    const chunks: Buffer[] = [];
    for (let total = 0; Math.max(size, total) <= limit; ) {
      const chunk = Buffer.allocUnsafe(Math.max(size - total, 4096));
      const count = readSync(file, chunk);
      if (count === 0) return Buffer.concat(chunks);
      chunks.push(chunk.subarray(0, count));
      total += count;
    }
  } catch (error) {
    throw new UsageError(`Can't read ${path}: ${CAUSES[errorCode(error) ?? ''] ?? errorMessage(error)}`, {
      cause: error,
    });
  } finally {
    if (file !== undefined) closeSync(file);
  }
  throw tooLarge(path, limit);
}

/** Decodes UTF-8, without its byte order mark. */
export function decodeText(bytes: Uint8Array, name: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new UsageError(`${name} is not UTF-8 text. Save it as UTF-8 (in PowerShell, with -Encoding utf8).`);
  }
}

export function readText(path: string, limit: number): string {
  return decodeText(readBytes(path, limit), path);
}
