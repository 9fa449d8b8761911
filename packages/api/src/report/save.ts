import { writeFileSync } from 'node:fs';
import { errorMessage, PRIVATE_FILE, UsageError, userPath } from '@errand/core';
import type { Session } from '../session.ts';

/** Resolves to the full path. A new file is as private as the logs that it quotes. */
export async function saveReport({ cwd }: Session, file: string, text: string): Promise<string> {
  const path = await userPath(file, cwd);
  try {
    writeFileSync(path, text, { mode: PRIVATE_FILE });
  } catch (error) {
    throw new UsageError(`Can't write ${path} (${errorMessage(error)}). Choose another file with --out.`);
  }
  return path;
}
