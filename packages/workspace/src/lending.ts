import { accessSync, constants, lstatSync } from 'node:fs';
import { cp, rm, rmdir, writeFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { allEnded, type Environment, isInside, jsonOrNothing, oneAtATime } from '@errand/core';
import { textIn } from './disk.ts';
import { type Fuse, findFuse, isMountable, type Layers, mount, obstacleIn, unmountWithin } from './fuse.ts';
import type { Ignored } from './ignored.ts';
import { entryOf, foldersOf, isBlob, nameOf } from './names.ts';
import type { Tree } from './tree.ts';

/** The large ignored folders that a copy has from its source, each under an overlay of its own. */
interface Lent extends Fuse {
  from: string;
  to: string;
  folders: string[];
}

/** A Python project has hundreds of small ignored folders, and one copy at a time mostly waits. */
const AT_ONCE = 16;

const listFile = (state: string): string => join(state, 'overlays.json');
const listOf = (state: string): Lent | undefined => jsonOrNothing(textIn(listFile(state))) as Lent | undefined;
const ownLayers = (state: string, at: number): Omit<Layers, 'lower'> => ({
  upper: join(state, 'overlays', `upper${at}`),
  work: join(state, 'overlays', `work${at}`),
});

const isFree = (root: string, path: string): boolean =>
  [...foldersOf(nameOf(path)), nameOf(path)].every((name) => !isBlob(entryOf(root, name)));

/** An ignored file may be gone since it was listed, or be another user's, such as a container's. */
function canCopy(path: string): boolean {
  try {
    const entry = lstatSync(path);
    if (!entry.isSymbolicLink()) accessSync(path, constants.R_OK);
    return entry.isDirectory() || isBlob(entry);
  } catch {
    return false;
  }
}

/** The programs with which a copy can have the ignored files of its source, or why there are none. */
export function fuseFor(source: Tree, copy: Tree, env: Environment): Fuse | string {
  if (!isMountable(source.root + copy.state)) return 'its path has a comma, a colon or a backslash';
  return findFuse(source.repository.root, env) ?? 'fuse-overlayfs is not installed';
}

/** Gives a copy the ignored files of its source. Resolves to why it can't be done, if it can't. */
export async function lend(fuse: Fuse, ignored: Ignored, copy: Tree): Promise<string | undefined> {
  const { source, small, large, hidden, isSecret } = ignored;
  // A mount would cover the copy's own files.
  const folders = large.filter((path) => isFree(copy.root, path) && !entryOf(copy.root, nameOf(path)));
  const lent: Lent = { ...fuse, from: source.root, to: copy.root, folders };
  await writeFile(listFile(copy.state), JSON.stringify(lent));
  const obstacle = await mountLent(copy.state);
  if (obstacle) return obstacle;
  for (const path of hidden)
    if (folders.some((folder) => isInside(folder, path)))
      await rm(join(copy.root, path), { force: true, recursive: true });
  const filter = (from: string): boolean => !isSecret(from) && canCopy(from);
  const options = { recursive: true, force: false, verbatimSymlinks: true, preserveTimestamps: true, filter };
  const inTurn = oneAtATime();
  const copies = [...small, ...large.filter((one) => !folders.includes(one))]
    .filter((path) => isFree(copy.root, path))
    .map((path, at) => inTurn(`${at % AT_ONCE}`, () => cp(join(source.root, path), join(copy.root, path), options)));
  await allEnded(copies);
  return undefined;
}

/** Mounts those of the copy in this folder, if it has any. Resolves to why it can't, and then it has none. */
export async function mountLent(state: string): Promise<string | undefined> {
  const lent = listOf(state);
  if (!lent) return undefined;
  try {
    for (const [at, folder] of lent.folders.entries()) {
      const layers = { lower: join(lent.from, folder), ...ownLayers(state, at) };
      if (isFree(lent.to, folder)) await mount(lent, layers, join(lent.to, folder));
    }
    return undefined;
  } catch (error) {
    await unmountLent(state);
    await rm(listFile(state));
    // An empty `node_modules` would pass for a broken one.
    for (const folder of lent.folders) if (isFree(lent.to, folder)) await rmdir(join(lent.to, folder)).catch(() => {});
    return obstacleIn(error);
  }
}

/**
 * Gives a test of whether a path is in a lent folder and the step hasn't written it. Such a file is never its work, even
 * once it isn't ignored: it is the user's, and may be one that the step can't read.
 */
export function borrowedIn({ state, root }: Tree): (path: string) => boolean {
  const folders = (listOf(state)?.folders ?? []).map((folder) => join(root, folder));
  return (path) =>
    folders.some(
      (folder, at) => isInside(folder, path) && !entryOf(ownLayers(state, at).upper, nameOf(relative(folder, path))),
    );
}

export async function unmountLent(state: string): Promise<void> {
  const lent = listOf(state);
  if (lent) await unmountWithin(lent, lent.to);
}
