import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import type { Folders } from '../folders.ts';
import { BrokenFileError, DOCUMENT_LIMIT } from '../store/document.ts';
import { type Layer, listStored, nearestEntry } from '../store/layer.ts';
import type { Store } from '../store/store.ts';
import { readText } from '../text-file.ts';
import { isTrusted } from './trust.ts';

export const PROJECT_FOLDER = '.errand';

/** The folders from `cwd` up to the git root, nearest first. Outside a repository, `cwd` alone. */
export function projectFolders(cwd: string): [string, ...string[]] {
  const folders: [string, ...string[]] = [cwd];
  for (let folder = cwd; !existsSync(join(folder, '.git')); folders.push(folder)) {
    if (dirname(folder) === folder) return [cwd];
    folder = dirname(folder);
  }
  return folders;
}

export function projectRoot(cwd: string): string {
  return projectFolders(cwd).at(-1) ?? cwd;
}

/** A POSIX path that `resolve` would change. Most are not, and this test is several times as fast. */
const UNRESOLVED = /^(?!\/)|\/\.{0,2}(?:\/|$)/;

function comparable(path: string): string {
  if (sep !== '/') return resolve(path).toLowerCase();
  return UNRESOLVED.test(path) ? resolve(path) : path;
}

/** By their names alone, so links are not followed. A folder is inside itself. */
export function isInside(folder: string, path: string): boolean {
  const outer = comparable(folder);
  const inner = comparable(path);
  return inner.startsWith(outer) && (inner === outer || inner[outer.length] === sep || outer.endsWith(sep));
}

/** A checkout can hold a link to anywhere, which must not lead a read or a write out of it. */
export function checkInsideProject(layer: Pick<Layer, 'baseFolder'>, path: string): void {
  const existing = nearestEntry(path);
  if (!existsSync(existing) || !isInside(projectRoot(layer.baseFolder), realpathSync(existing))) {
    throw new BrokenFileError(existing, 'it is a link that leads out of the project, or nowhere');
  }
}

/** Reads a checkout's file, which may be a link to a secret or a pipe that never ends. */
export function readProjectFile(baseFolder: string, path: string, limit: number): string {
  checkInsideProject({ baseFolder }, path);
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) throw new BrokenFileError(path, 'it is not a plain file');
  return readText(path, limit);
}

function projectLayer(baseFolder: string, folders: Folders): Layer {
  const folder = join(baseFolder, PROJECT_FOLDER);
  return {
    scope: 'project',
    folder,
    baseFolder,
    list: async (subfolder) => listStored(join(folder, subfolder)),
    read: async (path) => readProjectFile(baseFolder, path, DOCUMENT_LIMIT),
    trusts: (path, text) => isTrusted(folders, path, text),
  };
}

/** ERRAND_HOME may well be `~/.errand`, with a link on the way to it. */
const isOwn = (folder: string, { config }: Folders): boolean =>
  basename(config) === PROJECT_FOLDER && existsSync(config) && realpathSync(config) === realpathSync(folder);

export function projectLayers(cwd: string, folders: Folders): Layer[] {
  return projectFolders(cwd)
    .map((baseFolder) => projectLayer(baseFolder, folders))
    .filter(({ folder }) => existsSync(folder) && !isOwn(folder, folders));
}

/** Where `--scope project` writes: the nearest `.errand`, or a new one at the project's root. */
export function projectLayerFor(store: Store): Layer {
  return store.projects[0] ?? projectLayer(projectRoot(store.cwd), store.folders);
}
