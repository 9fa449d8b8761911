import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { isInside, MIB } from '@errand/core';
import { isMountable } from './fuse.ts';
import { entryOf, listed, nameOf, shown, unlisted } from './names.ts';
import { type Tree, withIndex } from './tree.ts';

/** What git ignores in a tree, and a copy may have. */
export interface Ignored {
  source: Tree;
  small: string[];
  large: string[];
  /** The secrets within the large ones. */
  hidden: string[];
  isSecret(path: string): boolean;
}

/** Each mount is a process, so a folder smaller than this is copied. */
const FEW = { entries: 100, bytes: 8 * MIB } as const;

/** It doesn't look into the copy, which may not have its files yet. */
export async function ignoredIn(source: Tree, copy: Tree, isSecret: Ignored['isSecret']): Promise<Ignored> {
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
  return { source, small, large, hidden, isSecret };
}

async function isLarge(root: string, folder: string): Promise<boolean> {
  const found = [folder];
  let bytes = 0;
  for (const path of found) {
    const entry = entryOf(root, nameOf(path));
    bytes += entry?.size ?? 0;
    if (entry?.isDirectory())
      for (const name of await readdir(join(root, path)).catch(() => [])) found.push(`${path}/${name}`);
    if (found.length > FEW.entries || bytes > FEW.bytes) return true;
  }
  return false;
}

/** Whether the copy's rules surely ignore all of them too. Those of another commit may not. */
export async function staysIgnored({ small, large }: Ignored, { repository, root }: Tree): Promise<boolean> {
  // The dot keeps a name that starts with a colon from being taken for a pattern.
  const names = [...small, ...large].map((path) => nameOf(`./${path}`));
  const args = ['check-ignore', '--no-index', '-z', '--stdin'];
  // Git refuses a name that the copy has behind a link.
  const matches = await repository.git(args, { workTree: root, input: listed(names), answers: [1, 128] });
  return unlisted(matches).length === names.length;
}
