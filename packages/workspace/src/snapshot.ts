import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { remembered } from '@errand/core';
import { untouchedAmong } from './conversions.ts';
import { entryOf, foldersOf, isBlob, listed, located, type Name, nameOf, shown, unlisted } from './names.ts';
import { commitOn, findCommit, type Repository } from './repository.ts';
import { SET_ASIDE, type Tree, withIndex } from './tree.ts';

const SNAPSHOT = 'Uncommitted changes';
/** Git tries each of them on each file. */
const MOST_PATHSPECS = 30;
/** Lists the files that are neither tracked nor ignored. */
const UNTRACKED: readonly string[] = [
  '--others',
  '--exclude-standard',
  ...SET_ASIDE.map((name) => `--exclude=${name}`),
];

export interface Reading {
  /** Read from disk even if git ignores them, or takes them to be unchanged. */
  forced?: readonly Name[];
  /** Forced, and stored as git would add them even if that only converts them. */
  committed?: readonly Name[];
  /** Spares the search for other changes, which may then be left out. */
  isForcedOnly?: boolean;
  /** Such a file is never read: it stays as the index has it, or out. */
  isSecret?: ((path: string) => boolean) | undefined;
}

const isGitlink = (entry: string | undefined): boolean => entry?.startsWith('160000') === true;

/**
 * Stores a tree's files as they are now. `git add` would run git, and so filters, in a nested repository. Here the files
 * of one, such as a submodule, count as plain files.
 */
export function storeFiles(tree: Tree, reading: Reading): Promise<string> {
  const { isSecret, isForcedOnly } = reading;
  const committed = new Set(reading.committed);
  const forced = [...committed, ...(reading.forced ?? [])];
  const { repository, root } = tree;
  return withIndex(repository, tree, async (git) => {
    const rows = (...args: string[]): Promise<string> => git(['ls-files', '-z', '-v', '--stage', ...args]);
    // Each looks at the whole tree, on one core.
    const [{ indexed, stale, unmerged, sparse }, others] = await Promise.all([
      (isForcedOnly
        ? Promise.all([rows('--', ...scopeOf(forced)), rows('--unmerged')])
        : Promise.all([rows('--modified')])
      ).then((outputs) => surveyed(outputs.join(''), root)),
      isForcedOnly ? '' : git(['ls-files', '-z', ...UNTRACKED]),
    ]);
    for (const name of unlisted(others)) stale.add(name.replace(/\/$/, ''));
    for (const name of forced) if (!sparse.has(name)) stale.add(name);
    // A set's loop also visits what is added during it.
    for (const name of stale) {
      if (isGitlink(indexed.get(name)) && isEmptyFolder(root, name) && !forced.includes(name)) stale.delete(name);
      else for (const inner of await nestedFiles(tree, name, indexed)) stale.add(inner);
    }

    const names = [...stale].filter((name) => !isSecret?.(join(root, shown(name))));
    const present = new Set(names.filter((name) => isBlob(entryOf(root, name))));
    // An entry that is put in afresh has no cached state, so its file is read.
    const renewed = names.flatMap((name) => {
      const entry = indexed.get(name);
      return entry ? `${present.has(name) ? entry : entry.replace(/^\d+/, '0')}\t${name}` : [];
    });
    // A tree can't hold a conflict, even in a file that isn't read.
    const resets = [...unmerged, ...renewed];
    if (resets.length > 0) await git(['update-index', '-z', '--index-info'], { input: listed(resets) });
    const tracked = [...present].filter((name) => indexed.get(name)?.startsWith('100') && !committed.has(name));
    for (const name of await untouchedAmong(git, root, tracked)) present.delete(name);
    if (present.size > 0)
      await git(['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], { input: listed([...present]) });
    return (await git(['write-tree'])).trim();
  });
}

/** Narrows a listing to the outermost folders of these names, if those make a short and plain list of arguments. */
function scopeOf(names: readonly Name[]): string[] {
  const tops = [...new Set(names.map((name) => foldersOf(name)[0] ?? name))];
  const isPlain = tops.length <= MOST_PATHSPECS && tops.every((name) => name === shown(name));
  return isPlain ? tops.map((name) => `:(literal)${name}`) : [];
}

interface Survey {
  /** The mode and object of each name. */
  indexed: Map<Name, string>;
  /** What may differ on disk, such as a file that git has been told not to look at. */
  stale: Set<Name>;
  /** What a sparse checkout leaves out. It is absent, but not deleted. */
  sparse: Set<Name>;
  /** The sides of each conflict, as plain entries. */
  unmerged: string[];
}

/** Reads what `ls-files -v --stage` says. There is a row for every file, which a pattern would be slow to take apart. */
function surveyed(output: string, root: string): Survey {
  const { indexed, stale, sparse, unmerged }: Survey = {
    indexed: new Map(),
    stale: new Set(),
    sparse: new Set(),
    unmerged: [],
  };
  // A sparse checkout may leave out most of a very large tree.
  const folders = new Map<Name, boolean>();
  const isThere = (name: Name): boolean => entryOf(root, name) !== undefined;
  const isOnDisk = (name: Name): boolean =>
    remembered(folders, name.slice(0, name.lastIndexOf('/') + 1), isThere) && isThere(name);
  for (const row of unlisted(output)) {
    const tab = row.indexOf('\t');
    const name = row.slice(tab + 1);
    const entry = row.slice(2, tab - 2);
    indexed.set(name, entry);
    if (row[tab - 1] !== '0') unmerged.push(`${entry}\t${name}`);
    if ((row[0] === 'S' || row[0] === 's') && !isOnDisk(name)) sparse.add(name);
    else if (row[0] !== 'H' || isGitlink(entry)) stale.add(name);
  }
  return { indexed, stale, sparse, unmerged };
}

function isEmptyFolder(root: string, name: Name): boolean {
  return entryOf(root, name)?.isDirectory() === true && readdirSync(located(root, name)).length === 0;
}

async function nestedFiles({ repository, root }: Tree, name: Name, indexed: Map<Name, string>): Promise<Name[]> {
  if (!entryOf(root, name)?.isDirectory()) return [];
  const isRepository = entryOf(root, `${name}/.git`) !== undefined;
  if (!isRepository && !isGitlink(indexed.get(name))) return [];
  const args = ['ls-files', '-z', '--cached', ...UNTRACKED];
  const folder = join(root, shown(name));
  const asPlainFolder = (): Promise<string> => withIndex(repository, { root: folder }, (git) => git(args));
  const files = await (isRepository ? repository.peek(folder)(args).catch(asPlainFolder) : asPlainFolder());
  return unlisted(files).map((inner) => `${name}/${inner.replace(/\/$/, '')}`);
}

/** A commit of the tree with its uncommitted and untracked files, and those of `also` even if they are ignored. */
export async function snapshot(tree: Tree, isSecret: Reading['isSecret'], also: readonly string[]): Promise<string> {
  const [head, files] = await Promise.all([
    findCommit(tree.repository, tree.head),
    storeFiles(tree, { isSecret, forced: also.map(nameOf) }),
  ]);
  return commitOn(tree.repository, head, files, SNAPSHOT);
}

/** Whether a commit's history has a snapshot that is neither the user's own commit nor on a remote. */
export async function holdsSnapshot({ git }: Repository, commit: string): Promise<boolean> {
  return (await git(['rev-list', '-1', `--grep=^${SNAPSHOT}$`, commit, '--not', '--remotes', 'HEAD', '--'])) !== '';
}
