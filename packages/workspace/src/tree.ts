import { existsSync } from 'node:fs';
import { copyFile, mkdir, rm, stat, statfs, utimes } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { MIB, makeTempFolder, PRIVATE_FOLDER, UsageError } from '@errand/core';
import type { Git } from './git.ts';
import type { Repository } from './repository.ts';

/** Each is a process, and many steps may check out at once. */
const MOST_WORKERS = 8;

/** What the sandbox renames a `.git` that a command made. It is still git's own, so it counts as ignored. */
export const SET_ASIDE: readonly string[] = ['.git.disabled', '.git.disabled-[0-9]*'];

/** A folder of files to copy from or merge into: the user's checkout, or a step's copy. */
export interface Tree {
  repository: Repository;
  root: string;
  /** An index that says which files are tracked. It is only ever read. */
  index: string;
  /** Where its merge lock and journal are. No agent can write there. */
  state: string;
  /** The commit that its files started from. */
  head: string;
}

export function checkoutOf(repository: Repository): Tree {
  const { root, gitDir } = repository;
  return { repository, root, index: join(gitDir, 'index'), state: join(gitDir, 'errand'), head: 'HEAD' };
}

/** Runs work with git on a throwaway index, which starts as a copy of `from`. */
export async function withIndex<T>(
  { git }: Repository,
  { root, index: from }: Partial<Pick<Tree, 'root' | 'index'>>,
  work: (git: Git) => Promise<T>,
): Promise<T> {
  const folder = makeTempFolder('errand-index-');
  const index = join(folder, 'index');
  try {
    if (from && existsSync(from)) await copyIndex(from, index);
    return await work((args, options) => git(args, { ...(root && { workTree: root }), ...options, index }));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Git trusts the entries that are older than the index, so a copy must not look newer. */
export async function copyIndex(from: string, to: string): Promise<void> {
  const seconds = Math.floor((await stat(from)).mtimeMs / 1000);
  await copyFile(from, to);
  await utimes(to, seconds, seconds);
}

/** Writes a commit's files into a folder, and an index of them. Of those in the index already, only the changed. */
export async function checkOut(
  { git }: Repository,
  commit: string,
  { root, index }: Pick<Tree, 'root' | 'index'>,
  signal?: AbortSignal,
): Promise<void> {
  await mkdir(root, { recursive: true, mode: PRIVATE_FOLDER });
  const workers = Math.min(availableParallelism(), MOST_WORKERS);
  const settings = [`checkout.workers=${workers}`, 'core.trustctime=true', 'core.checkStat=default'];
  const args = [...settings.flatMap((one) => ['-c', one]), 'read-tree', '--reset', '-u', commit];
  await git(args, { workTree: root, index, signal }).catch(async (error: Error) => {
    // A fetch would run programs that the repository's settings name.
    const objects = await git(['rev-list', '--objects', '--no-walk', '--missing=print', commit], { signal }).catch(
      () => '',
    );
    const command = `git diff --shortstat $(git hash-object -t tree /dev/null) ${commit}`;
    if (/^\?/m.test(objects))
      throw new UsageError(`The repository lacks some of the files. In a partial clone, \`${command}\` fetches them.`);
    // Git says which files it couldn't write, but not why.
    const { blocks, bavail, bsize } = await statfs(root);
    throw blocks > 0 && bavail * bsize < MIB ? Object.assign(error, { code: 'ENOSPC' }) : error;
  });
}
