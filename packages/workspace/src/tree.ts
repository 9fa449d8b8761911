import { existsSync, readdirSync } from 'node:fs';
import { copyFile, mkdtemp, rm, stat, utimes } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Git } from './git.ts';
import { entryOf, isBlob, listed, located, type Name, nameOf, shown, unlisted } from './names.ts';
import { commitOn, findCommit, type Repository } from './repository.ts';

const SNAPSHOT = 'Uncommitted changes';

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
  const folder = await mkdtemp(join(tmpdir(), 'errand-index-'));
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

export interface Reading {
  /** Read from disk even if git ignores them, or takes them to be unchanged. */
  forced?: readonly Name[];
  /** Such a file is never read: it stays as the index has it, or out. */
  isSecret?: ((path: string) => boolean) | undefined;
}

const GITLINK = '160000';

/**
 * Stores a tree's files as they are now. `git add` would run git, and so filters, in a nested repository. Here the files
 * of one, such as a submodule, count as plain files.
 */
export function storeFiles(tree: Tree, { forced = [], isSecret }: Reading): Promise<string> {
  const { repository, root } = tree;
  return withIndex(repository, tree, async (git) => {
    const indexed = new Map<Name, string>();
    const stale = new Set(forced);
    const rows = await git(['ls-files', '-z', '-t', '--stage', '--modified', '--others', '--exclude-standard']);
    for (const row of unlisted(rows)) {
      const [, tag, entry, name = ''] = /^(.) (?:(?<!\? )(\d+ \w+) \d\t)?(.*?)\/?$/s.exec(row) ?? [];
      if (entry) indexed.set(name, entry);
      const isLink = entry?.startsWith(GITLINK);
      if (isLink ? !isEmptyFolder(root, name) : !'HS'.includes(tag ?? '')) stale.add(name);
    }
    // A set's loop also visits what is added during it.
    for (const name of stale) for (const inner of await nestedFiles(tree, name, indexed)) stale.add(inner);

    const names = [...stale].filter((name) => !isSecret?.(join(root, shown(name))));
    const present = new Set(names.filter((name) => isBlob(entryOf(root, name))));
    // An entry that is put in afresh has no cached state, so its file is read.
    const resets = names.flatMap((name) => {
      const entry = indexed.get(name);
      return entry ? `${present.has(name) ? entry : entry.replace(/^\d+/, '0')}\t${name}` : [];
    });
    if (resets.length > 0) await git(['update-index', '-z', '--index-info'], { input: listed(resets) });
    if (present.size > 0)
      await git(['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], { input: listed([...present]) });
    return (await git(['write-tree'])).trim();
  });
}

function isEmptyFolder(root: string, name: Name): boolean {
  return entryOf(root, name)?.isDirectory() === true && readdirSync(located(root, name)).length === 0;
}

async function nestedFiles({ repository, root }: Tree, name: Name, indexed: Map<Name, string>): Promise<Name[]> {
  if (!entryOf(root, name)?.isDirectory()) return [];
  const isRepository = entryOf(root, `${name}/.git`) !== undefined;
  if (!isRepository && !indexed.get(name)?.startsWith(GITLINK)) return [];
  const args = ['ls-files', '-z', '--cached', '--others', '--exclude-standard'];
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
