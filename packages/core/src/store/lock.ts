import { mkdirSync, rmdirSync, statSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Folders } from '../folders.ts';
import { type InTurn, oneAtATime } from '../in-turn.ts';
import { errorCode } from '../usage-error.ts';
import { nearestEntry } from './layer.ts';
import { mayWrite } from './may-write.ts';
import { cannotWrite, PRIVATE_FOLDER } from './write.ts';

/** A holder renews its lock, so this is how long the lock of a killed process lasts. */
const STALE_MS = 5000;
const LONGEST_WAIT_MS = 60_000;

export type Release = () => Promise<void>;

/** Takes the lock at a path, or resolves to undefined when another process holds it. */
export async function tryLock(path: string): Promise<Release | undefined> {
  // The other form would start Node's pool of threads, which a store command has no other use for.
  const { lockSync } = await import('proper-lockfile');
  try {
    mkdirSync(dirname(path), { recursive: true, mode: PRIVATE_FOLDER });
    // Given none, it copies all of `fs`, which loads every part of it.
    const fs = { mkdirSync, rmdirSync, statSync, utimesSync };
    const release = lockSync(path, {
      fs,
      lockfilePath: path,
      realpath: false,
      stale: STALE_MS,
      onCompromised: () => {},
    });
    return () =>
      Promise.resolve()
        .then(release)
        .catch(() => {});
  } catch (error) {
    if (errorCode(error) === 'ELOCKED') return undefined;
    throw cannotWrite(dirname(path), error);
  }
}

/** Steps of one process queue here, and so never poll against each other. */
const inTurn: InTurn = oneAtATime();

export function withLock<T>(path: string, work: () => Promise<T>): Promise<T> {
  return inTurn(path, async () => {
    const release = await waitForLock(path);
    return work().finally(release);
  });
}

async function waitForLock(path: string): Promise<Release> {
  for (const deadline = Date.now() + LONGEST_WAIT_MS; Date.now() < deadline; ) {
    const release = await tryLock(path);
    if (release) return release;
    await new Promise((resolve) => setTimeout(resolve, 5 + Math.random() * 30));
  }
  throw cannotWrite(path, new Error('another errand process has held this lock for a minute'));
}

/**
 * Runs a read-check-write while no other errand process does. One lock covers the whole store, because its rules span
 * files: a profile can't be deleted while a subagent is being bound to it. Never wait for a person or a model inside.
 */
export function withStoreLock<T>({ config, data }: Folders, change: () => Promise<T>): Promise<T> {
  // Where the configuration is read-only, keys and trust can still be saved.
  return withLock(join(mayWrite(nearestEntry(config)) ? config : data, '.lock'), change);
}
