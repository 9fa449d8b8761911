import { createHash } from 'node:crypto';
import { existsSync, lstatSync, readdirSync, statSync } from 'node:fs';
import { chmod, mkdir, readdir, rename, rm, utimes, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { PRIVATE_FOLDER } from '@errand/core';
import { type Copy, fillCopy, makeCopy, removeCopy } from './copy.ts';
import { textIn } from './disk.ts';
import { unmountLent } from './lending.ts';
import { foldersOf, located, type Name, unlisted } from './names.ts';
import type { Repository } from './repository.ts';

/*
 * A spare is the folder of a copy that is done with, kept so that the next need write only the files that differ. To take
 * or leave one is one rename, so there are no locks, and git puts right whatever has happened to its files.
 *
 * An overlay of the whole tree can't serve instead. fuse-overlayfs (1.7 to 1.16 at least) brings a file's old content
 * back if it is replaced by a rename, as an edit does, and then removed or moved.
 */

/** For each repository. */
const MOST_SPARES = 4;
const KEPT_MS = 7 * 24 * 3_600_000;
/** With the attributes, these decide what git writes for a blob. */
const CONVERSIONS: readonly string[] = ['core.autocrlf', 'core.eol', 'core.symlinks', 'core.attributesfile'];

const conversionsFile = ({ state }: Copy): string => join(state, 'conversions.json');
const conversionsOf = ({ config, common }: Repository): string =>
  JSON.stringify([CONVERSIONS.map((key) => config.get(key)), textIn(join(common, 'info', 'attributes'))]);

const prefixOf = ({ root }: Repository): string => createHash('sha256').update(root).digest('hex').slice(0, 16);
const sparesIn = (all: string, prefix = ''): string[] =>
  (existsSync(all) ? readdirSync(all) : []).flatMap((name) => (name.startsWith(prefix) ? join(all, name) : []));

/** Makes a copy out of a spare in the folder `all`, or afresh if none will do. */
export async function makeFromSpare(copy: Copy, commit: string, all: string, signal: AbortSignal): Promise<void> {
  await removeCopy(copy.state);
  if (!(await reuse(copy, commit, all, signal).catch(() => false))) await makeCopy(copy, commit, signal);
  await writeFile(conversionsFile(copy), conversionsOf(copy.repository));
}

async function reuse(copy: Copy, commit: string, all: string, signal: AbortSignal): Promise<boolean> {
  const { repository, root: workTree, index, state } = copy;
  // Another step may be quicker to take one.
  for (const spare of sparesIn(all, prefixOf(repository)))
    if (!existsSync(state)) await rename(spare, state).catch(() => {});
  if (textIn(conversionsFile(copy)) !== conversionsOf(repository) || !existsSync(index)) return false;
  const args = ['diff-index', '--cached', '--name-only', commit, '--', ':(glob)**/.gitattributes'];
  if (await repository.git(args, { workTree, index })) return false;
  await fillCopy(copy, commit, signal);
  return true;
}

/** Clears away a copy whose work is stored. It becomes a spare in the folder `all`, if it can and there is room. */
export async function leaveAsSpare(copy: Copy, all: string): Promise<void> {
  const keep = async (): Promise<void> => {
    const prefix = prefixOf(copy.repository);
    await pruneSpares(all, KEPT_MS);
    if (sparesIn(all, prefix).length >= MOST_SPARES) return;
    await unmountLent(copy.state);
    await strip(copy);
    await utimes(copy.state, new Date(), new Date());
    await mkdir(all, { recursive: true, mode: PRIVATE_FOLDER });
    // Other steps may have ended meanwhile. A rename fails where there is a spare already.
    for (let place = 0; place < MOST_SPARES && existsSync(copy.state); place++)
      await rename(copy.state, join(all, `${prefix}-${place}`)).catch(() => {});
  };
  await keep().catch(() => {});
  await removeCopy(copy.state);
}

/** Removes all that git would not put right: what is not in the index, and what has had its mode changed. */
async function strip(copy: Copy): Promise<void> {
  const { repository, root, index, state } = copy;
  const remove = (path: string | Buffer): Promise<void> => rm(path, { recursive: true, force: true });
  const parts = [dirname(root), index, conversionsFile(copy)].map((path) => basename(path));
  for (const name of await readdir(state)) if (!parts.includes(name)) await remove(join(state, name));
  if (!lstatSync(root).isDirectory()) throw new Error('The copy has been replaced.');
  await chmod(root, PRIVATE_FOLDER);

  const files = new Set(unlisted(await repository.git(['ls-files', '-z'], { workTree: root, index })));
  const folders = new Set([...files].flatMap(foldersOf));
  const mask = ~process.umask();
  const hasMode = (name: Name, ...usual: number[]): boolean =>
    usual.some((mode) => (lstatSync(located(root, name)).mode & 0o777) === (mode & mask));
  // Git's clock may count whole seconds, and then it misses a new mode on a file that it wrote in the same second.
  const lastSecond = Math.floor(statSync(index).mtimeMs / 1000) * 1000;
  const waiting = [''];
  for (const folder of waiting) {
    const hasFreshFiles = lstatSync(located(root, folder)).mtimeMs >= lastSecond;
    for (const entry of readdirSync(located(root, folder), { encoding: 'latin1', withFileTypes: true })) {
      const name = folder + entry.name;
      const stays = entry.isDirectory()
        ? folders.has(name) && hasMode(name, 0o777)
        : files.has(name) && (!hasFreshFiles || !entry.isFile() || hasMode(name, 0o666, 0o777));
      if (!stays) await remove(located(root, name));
      else if (entry.isDirectory()) waiting.push(`${name}/`);
    }
  }
}

/** Removes the spares in the folder `all`, or only those that have been idle for so long. */
export async function pruneSpares(all: string, idleMs?: number): Promise<void> {
  for (const spare of sparesIn(all)) {
    const leftAt = statSync(spare, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (idleMs === undefined || Date.now() - leftAt > idleMs) await removeCopy(spare);
  }
}
