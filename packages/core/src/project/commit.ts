import { basename, dirname, join } from 'node:path';
import { DOCUMENT_LIMIT } from '../store/document.ts';
import type { Layer } from '../store/layer.ts';
import type { Store } from '../store/store.ts';
import { decodeText } from '../text-file.ts';
import { type CommitFiles, openCommit } from './commit-files.ts';
import { findInstructions, INSTRUCTIONS_LIMIT } from './instructions.ts';
import { PROJECT_FOLDER, projectFolders } from './project.ts';

const SUBFOLDERS: readonly string[] = ['', 'profiles', 'subagents'];

/** Each read starts git, and a task reads every profile. So the second read in a folder fetches all of it. */
function readerOf(commit: CommitFiles, list: (folder: string) => string[]): Layer['read'] {
  const visited = new Set<string>();
  const fetched = new Map<string, Promise<Map<string, Uint8Array | undefined> | undefined>>();
  return async (path) => {
    const folder = dirname(path);
    if (visited.has(folder) && !fetched.has(folder)) {
      const paths = list(folder).map((name) => join(folder, name));
      fetched.set(
        folder,
        commit.readAll(paths).catch(() => undefined),
      );
    }
    visited.add(folder);
    const bytes = (await fetched.get(folder))?.get(path);
    // The lone read names the cause of any fault.
    return bytes && bytes.length <= DOCUMENT_LIMIT ? decodeText(bytes, path) : commit.read(path, DOCUMENT_LIMIT);
  };
}

/**
 * The store with the project's errand files, AGENTS.md and recordings as they are in one commit, all trusted. Nothing
 * is read from the working tree, so a pull request can't rewrite its own reviewer.
 */
export async function storeAtCommit(
  store: Store,
  cwd: string,
  ref: string,
): Promise<Store & { readCommitted(path: string, limit: number): Promise<string> }> {
  const commit = await openCommit(cwd, ref);
  const folders = projectFolders(cwd);
  const wanted = folders.flatMap((folder) => [
    folder,
    ...SUBFOLDERS.map((subfolder) => join(folder, PROJECT_FOLDER, subfolder)),
  ]);
  const listings = new Map(wanted.map((folder) => [folder, [] as string[]]));
  for (const path of await commit.inFolders(wanted)) listings.get(dirname(path))?.push(basename(path));
  const list = (folder: string): string[] => listings.get(folder) ?? [];

  const layerAt = (baseFolder: string): Layer => ({
    scope: 'project',
    folder: join(baseFolder, PROJECT_FOLDER),
    baseFolder,
    list: async (subfolder) => list(join(baseFolder, PROJECT_FOLDER, subfolder)),
    read: readerOf(commit, list),
    readNamed: commit.read,
    trusts: async () => true,
  });
  return {
    ...store,
    cwd,
    readCommitted: commit.read,
    committedFiles: async (paths, kept) =>
      commit.readAll((await commit.under(paths)).filter((path) => kept.test(path))),
    projects: folders.filter((folder) => list(folder).includes(PROJECT_FOLDER)).map(layerAt),
    instructions: async () => findInstructions(cwd, list, (path) => commit.read(path, INSTRUCTIONS_LIMIT)),
  };
}
