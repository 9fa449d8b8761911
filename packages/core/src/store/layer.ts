import { existsSync, lstatSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { errorCode, errorMessage, UsageError } from '../usage-error.ts';
import { readStored } from './read.ts';
import { whileUnchanged } from './unchanged.ts';

export type Scope = 'user' | 'project';

/** One place that holds errand files: one of the user's folders, or a project's `.errand`. */
export interface Layer {
  scope: Scope;
  folder: string;
  /** What relative paths in its files are relative to. */
  baseFolder: string;
  /** The file names in a subfolder; '' is the folder itself. */
  list(subfolder: string): Promise<readonly string[]>;
  read(path: string): Promise<string>;
  /** Reads a file that one of its own files names, where that isn't simply on disk. */
  readNamed?: ((path: string, limit: number) => Promise<string>) | undefined;
  trusts(path: string, text: string): Promise<boolean>;
}

export function userLayer(folder: string): Layer {
  return {
    scope: 'user',
    folder,
    baseFolder: folder,
    async list(subfolder) {
      const names = listStored(join(folder, subfolder));
      if (names.length === 0) refuseDeadLink(join(folder, subfolder));
      return names;
    },
    read: async (path) => readStored(path),
    trusts: async () => true,
  };
}

/** The path, or the nearest above it that is there, if only as a link. */
export function nearestEntry(path: string): string {
  try {
    if (lstatSync(path, { throwIfNoEntry: false })) return path;
  } catch {
    // The folder above is the obstacle.
  }
  return dirname(path) === path ? path : nearestEntry(dirname(path));
}

/** What is behind such a link, as when a dotfiles folder has moved, must not pass for an empty store. */
export function refuseDeadLink(path: string): void {
  const entry = nearestEntry(path);
  if (!existsSync(entry)) throw new UsageError(`${entry} is a link that leads nowhere. Mend or remove it.`);
}

/** Every look-up by name lists a folder, since names match in any letter case. */
export const listStored: (folder: string) => readonly string[] = whileUnchanged(listFolder);

export function listFolder(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch (error) {
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR') return [];
    throw new UsageError(`Can't list ${folder} (${errorMessage(error)}). Check its owner and mode.`);
  }
}
