import { mkdirSync, mkdtempSync, readdirSync, renameSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Past this age a lock counts as abandoned, since its holder's pid may have gone to another process. */
const LONGEST_HOLD_MS = 10 * 60_000;

/**
 * Runs `work` while no other process holds `lock`. The lock is a folder with one file, named for its holder. A rename
 * can't replace a folder that has a file in it, and an abandoned lock is cleared by that file's name, so two waiters
 * can never both take it.
 * @param {string} lock
 * @param {() => void} work
 * @returns {Promise<void>}
 */
export async function withLock(lock, work) {
  mkdirSync(join(lock, '..'), { recursive: true });
  let holder = tryToTake(lock);
  while (holder === undefined) {
    await new Promise((resolve) => setTimeout(resolve, 100));
    holder = tryToTake(lock);
  }
  try {
    work();
  } finally {
    release(lock, holder);
  }
}

/**
 * @param {string} lock
 * @returns {string | undefined} This process's name as the holder, if it now is.
 */
function tryToTake(lock) {
  const holder = `${process.pid}-${Date.now()}`;
  const claim = mkdtempSync(`${lock}-`);
  writeFileSync(join(claim, holder), '');
  try {
    renameSync(claim, lock);
    return holder;
  } catch {
    rmSync(claim, { recursive: true });
    for (const abandoned of holders(lock).filter(isAbandoned)) release(lock, abandoned);
    return undefined;
  }
}

/**
 * @param {string} lock
 * @returns {string[]}
 */
function holders(lock) {
  try {
    return readdirSync(lock);
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code === 'ENOENT') return [];
    throw error;
  }
}

/**
 * @param {string} holder
 * @returns {boolean}
 */
function isAbandoned(holder) {
  const [pid = 0, since = 0] = holder.split('-').map(Number);
  if (pid === process.pid || !(Date.now() - since < LONGEST_HOLD_MS)) return true;
  try {
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return /** @type {NodeJS.ErrnoException} */ (error).code === 'ESRCH';
  }
}

/**
 * @param {string} lock
 * @param {string} holder
 * @returns {void}
 */
function release(lock, holder) {
  rmSync(join(lock, holder), { force: true });
  try {
    // Windows can't rename onto even an empty folder.
    rmdirSync(lock);
  } catch {
    // The next holder has it already.
  }
}
