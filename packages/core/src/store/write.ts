import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Folders } from '../folders.ts';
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

/**
 * Runs a read-check-write while no other errand process does. One lock covers the whole store, because its rules span
 * files: a profile can't be deleted while a subagent is being bound to it. Never wait for a person or a model inside.
 */
export async function withStoreLock<T>({ config }: Folders, change: () => Promise<T>): Promise<T> {
  const { lock } = await import('proper-lockfile');
  let release: () => Promise<void>;
  try {
    mkdirSync(config, { recursive: true, mode: PRIVATE_FOLDER });
    release = await acquire(() =>
      lock(config, { lockfilePath: join(config, '.lock'), realpath: false, stale: 5000, onCompromised: () => {} }),
    );
  } catch (error) {
    throw cannotWrite(config, error);
  }
  try {
    return await change();
  } finally {
    await release().catch(() => {});
  }
}

/** The library's own retries would also repeat a hopeless error, such as a read-only folder, to the end. */
async function acquire<T>(attempt: () => Promise<T>): Promise<T> {
  for (const deadline = Date.now() + 60_000; ; ) {
    try {
      return await attempt();
    } catch (error) {
      if (errorCode(error) !== 'ELOCKED' || Date.now() > deadline) throw error;
      await new Promise((resolve) => setTimeout(resolve, 5 + Math.random() * 30));
    }
  }
}
