import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** Finds a program that some tests need, and says so if they are skipped for the want of it. */
export function needed(name) {
  const path = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
  const isSkipped = !path && process.env.ERRAND_TEST_NO_SKIP !== '1';
  if (isSkipped) process.stderr.write(`Skipping the tests that need ${name}: it is not on PATH.\n`);
  return { path: path ?? name, isSkipped };
}
