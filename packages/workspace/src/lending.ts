import { lstatSync } from 'node:fs';
import { cp, readdir, rm, rmdir, writeFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { type Environment, isInside, jsonOrNothing, MIB } from '@errand/core';
import { textIn } from './disk.ts';
import { type Fuse, findFuse, isMountable, type Layers, mount, obstacleIn, unmountWithin } from './fuse.ts';
import { entryOf, foldersOf, isBlob, nameOf, shown, unlisted } from './names.ts';
import { type Tree, withIndex } from './tree.ts';

/** The large ignored folders that a copy has from its source, each under an overlay of its own. */
interface Lent extends Fuse {
  from: string;
  to: string;
  folders: string[];
}

/** What git ignores in a tree, and a copy may have. */
interface Ignored {
  small: string[];
  large: string[];
  /** The secrets within the large ones. */
  hidden: string[];
}

/** Each mount is a process, so a folder smaller than this is copied. */
const FEW = { entries: 100, bytes: 8 * MIB } as const;

const listFile = (state: string): string => join(state, 'overlays.json');
const listOf = (state: string): Lent | undefined => jsonOrNothing(textIn(listFile(state))) as Lent | undefined;
const ownLayers = (state: string, at: number): Omit<Layers, 'lower'> => ({
  upper: join(state, 'overlays', `upper${at}`),
  work: join(state, 'overlays', `work${at}`),
});

async function ignoredIn(source: Tree, copy: Tree, isSecret: (path: string) => boolean): Promise<Ignored> {
  const others = (tree: Partial<Tree>, ...args: string[]): Promise<string[]> =>
    withIndex(source.repository, tree, async (git) => unlisted(shown(await git(['ls-files', '-z', '-o', ...args]))));
  const [small, large]: [string[], string[]] = [[], []];
  for (const entry of await others(source, '--ignored', '--exclude-standard', '--directory')) {
    const path = entry.replace(/\/$/, '');
    const from = join(source.root, path);
    // Git also lists what is in a folder whose files are all ignored.
    const isListed = [small.at(-1), large.at(-1)].some((last) => last !== undefined && isInside(last, path));
    if (isListed || isSecret(from) || isInside(from, copy.state)) continue;
    (entry.endsWith('/') && isMountable(path) && (await isLarge(source.root, path)) ? large : small).push(path);
  }
  const hidden: string[] = [];
  for (const folder of large)
    for (const path of await others({ root: join(source.root, folder) }, '--', ':(glob,icase)**/.env*'))
      if (isSecret(join(source.root, folder, path))) hidden.push(join(folder, path));
  return { small, large, hidden };
}

async function isLarge(root: string, folder: string): Promise<boolean> {
  const found = [folder];
  let bytes = 0;
  for (const path of found) {
    const entry = entryOf(root, nameOf(path));
    bytes += entry?.size ?? 0;
    if (entry?.isDirectory()) for (const name of await readdir(join(root, path))) found.push(`${path}/${name}`);
    if (found.length > FEW.entries || bytes > FEW.bytes) return true;
  }
  return false;
}

const isFree = (root: string, path: string): boolean =>
  [...foldersOf(nameOf(path)), nameOf(path)].every((name) => !isBlob(entryOf(root, name)));

/** The programs with which a copy can have the ignored files of its source, or why there are none. */
export function fuseFor(source: Tree, copy: Tree, env: Environment): Fuse | string {
  if (!isMountable(source.root + copy.state)) return 'its path has a comma, a colon or a backslash';
  return findFuse(source.repository.root, env) ?? 'fuse-overlayfs is not installed';
}

/** Gives a copy the ignored files of its source. Resolves to why it can't be done, if it can't. */
export async function lend(
  source: Tree,
  copy: Tree,
  env: Environment,
  isSecret: (path: string) => boolean,
): Promise<string | undefined> {
  const fuse = fuseFor(source, copy, env);
  if (typeof fuse === 'string') return fuse;
  const { small, large, hidden } = await ignoredIn(source, copy, isSecret);
  // A mount would cover the copy's own files.
  const folders = large.filter((path) => isFree(copy.root, path) && !entryOf(copy.root, nameOf(path)));
  const lent: Lent = { ...fuse, from: source.root, to: copy.root, folders };
  await writeFile(listFile(copy.state), JSON.stringify(lent));
  const obstacle = await mountLent(copy.state);
  if (obstacle) return obstacle;
  for (const path of hidden)
    if (folders.some((folder) => isInside(folder, path)))
      await rm(join(copy.root, path), { force: true, recursive: true });
  const filter = (from: string): boolean => {
    const entry = lstatSync(from);
    return !isSecret(from) && (entry.isDirectory() || isBlob(entry));
  };
  const options = { recursive: true, force: false, verbatimSymlinks: true, preserveTimestamps: true, filter };
  for (const path of [...small, ...large.filter((one) => !folders.includes(one))])
    if (isFree(copy.root, path)) await cp(join(source.root, path), join(copy.root, path), options);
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
