import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileReplacer } from '../replace-file.ts';
import { errorCode, errorMessage, UsageError } from '../usage-error.ts';

export const PRIVATE_FILE = 0o600;
export const PRIVATE_FOLDER = 0o700;

export function cannotWrite(path: string, error: unknown): UsageError {
  const remedy =
    errorCode(error) === 'ENOSPC' ? 'Free some space.' : 'Check the folder, or set ERRAND_HOME to a writable one.';
  return new UsageError(`Can't write ${path} (${errorMessage(error)}). ${remedy}`, { cause: error });
}

export async function writeStored(path: string, text: string, access: 'private' | 'shared'): Promise<void> {
  const replaceFile = await fileReplacer();
  try {
    mkdirSync(dirname(path), { recursive: true, ...(access === 'private' && { mode: PRIVATE_FOLDER }) });
    replaceFile(path, text, access === 'private' ? PRIVATE_FILE : undefined);
  } catch (error) {
    throw cannotWrite(path, error);
  }
}
