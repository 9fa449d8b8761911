import { execFile } from 'node:child_process';
import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { cp, mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { type Environment, errorMessage, isInside, MIB, trustedProgram } from '@errand/core';
import { entryOf, foldersOf, isBlob, nameOf, shown, unlisted } from './names.ts';
import { type Tree, withIndex } from './tree.ts';

/**
 * Gives a copy the ignored files of its source. Only their folders are overlaid: under an overlay of the whole tree, each
 * merge of another step would show through, and be taken for this one's work.
 */
interface Overlays {
  mount: string;
  unmount: string;
  from: string;
  to: string;
  folders: string[];
}

/** Each mount is a process, so a folder smaller than this is copied. */
const FEW = { entries: 100, bytes: 8 * MIB } as const;

const run = promisify(execFile);
const listFile = (state: string): string => join(state, 'overlays.json');
const listOf = (state: string): Overlays | undefined =>
  existsSync(listFile(state)) ? (JSON.parse(readFileSync(listFile(state), 'utf8') || 'null') ?? undefined) : undefined;

/** Resolves to why it can't be done, if it can't. */
export async function lendIgnored(
  source: Tree,
  copy: Tree,
  env: Environment,
  isSecret: (path: string) => boolean,
): Promise<string | undefined> {
  const find = (name: string): string | undefined => trustedProgram(name, { cwd: source.repository.root, env });
  const [mount, unmount] = [find('fuse-overlayfs'), find('fusermount3') ?? find('fusermount')];
  if (!mount || !unmount) return 'fuse-overlayfs is not installed';
  if (/[,:\\]/.test(source.root + copy.state)) return 'its path has a comma, a colon or a backslash';
  const others = (...args: string[]): Promise<string[]> =>
    withIndex(source.repository, source, async (git) => unlisted(shown(await git(['ls-files', '-z', '-o', ...args]))));

  const [small, large]: [string[], string[]] = [[], []];
  for (const entry of await others('--ignored', '--exclude-standard', '--directory')) {
    const path = entry.replace(/\/$/, '');
    const from = join(source.root, path);
    const isFree = [...foldersOf(nameOf(path)), nameOf(path)].every((name) => !isBlob(entryOf(copy.root, name)));
    // Git also lists what is in a folder whose files are all ignored.
    const isListed = [small.at(-1), large.at(-1)].some((last) => last !== undefined && isInside(last, path));
    if (!isFree || isListed || isSecret(from) || isInside(from, copy.state)) continue;
    const mayCover = entry.endsWith('/') && !/[,:\\]/.test(path) && !entryOf(copy.root, nameOf(path));
    (mayCover && (await isLarge(source.root, path)) ? large : small).push(path);
  }

  const overlays: Overlays = { mount, unmount, from: source.root, to: copy.root, folders: large };
  await writeFile(listFile(copy.state), JSON.stringify(overlays));
  const obstacle = await mountOverlays(copy.state);
  if (obstacle) return obstacle;
  for (const path of large.length > 0 ? await others('--', ':(glob,icase)**/.env*') : [])
    if (large.some((folder) => isInside(folder, path)) && isSecret(join(source.root, path)))
      await rm(join(copy.root, path), { force: true, recursive: true });
  const filter = (from: string): boolean => {
    const entry = lstatSync(from);
    return !isSecret(from) && (entry.isDirectory() || isBlob(entry));
  };
  const options = { recursive: true, force: false, verbatimSymlinks: true, preserveTimestamps: true, filter };
  for (const path of small) await cp(join(source.root, path), join(copy.root, path), options);
  return undefined;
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

/** Mounts those of the copy in this folder, if it has any. Resolves to why it can't, and then it has none. */
export async function mountOverlays(state: string): Promise<string | undefined> {
  const overlays = listOf(state);
  if (!overlays) return undefined;
  await unmountOverlays(state);
  try {
    for (const [at, folder] of overlays.folders.entries()) {
      const [upper, work] = ['upper', 'work'].map((name) => join(state, 'overlays', `${name}${at}`)) as [
        string,
        string,
      ];
      const name = nameOf(folder);
      if ([...foldersOf(name), name].some((one) => isBlob(entryOf(overlays.to, one)))) continue;
      for (const path of [upper, work, join(overlays.to, folder)]) await mkdir(path, { recursive: true });
      const layers = `lowerdir=${join(overlays.from, folder)},upperdir=${upper},workdir=${work}`;
      await run(overlays.mount, ['-o', layers, join(overlays.to, folder)]);
    }
    return undefined;
  } catch (error) {
    await unmountOverlays(state);
    await rm(listFile(state));
    return errorMessage(error).trim().split('\n').at(-1);
  }
}

export async function unmountOverlays(state: string): Promise<void> {
  const overlays = listOf(state);
  if (!overlays) return;
  // It fails for one that isn't mounted.
  for (const folder of overlays.folders)
    await run(overlays.unmount, ['-u', '-z', join(overlays.to, folder)]).catch(() => {});
}
