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
    // The spare byte lets the read that finds the end use the same buffer.
    let bytes = Buffer.allocUnsafe(size > limit ? 0 : size + 1);
    for (let total = 0; Math.max(size, total) <= limit; ) {
      if (total === bytes.length) bytes = Buffer.concat([bytes], Math.min(total * 2 + 4096, limit + 1));
      const count = readSync(file, bytes, total, bytes.length - total, null);
      if (count === 0) return bytes.subarray(0, total);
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

let utf8: InstanceType<typeof TextDecoder> | undefined;

/** Decodes UTF-8, without its byte order mark. */
export function decodeText(bytes: Uint8Array, name: string): string {
  utf8 ??= new TextDecoder('utf-8', { fatal: true });
  try {
    return utf8.decode(bytes);
  } catch {
    throw new UsageError(`${name} is not UTF-8 text. Save it as UTF-8 (in PowerShell, with -Encoding utf8).`);
  }
}

export function readText(path: string, limit: number): string {
  return decodeText(readBytes(path, limit), path);
}
