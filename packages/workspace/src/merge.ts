import { isUtf8 } from 'node:buffer';
import { listed, type Name, shown, unlisted } from './names.ts';
import { newCommit, type Repository } from './repository.ts';
import { withIndex } from './tree.ts';

/** What a step did: the difference between two commits. */
export interface Work {
  base: string;
  commit: string;
}

export interface Landing extends Work {
  branch: string;
  /** Paths whose changes stay on the branch. */
  withheld: readonly string[];
}

export interface Change {
  name: Name;
  /** The mode and object before, as `update-index --index-info` takes them. */
  before: string;
  /** The object after. */
  after: string;
  isFileAfter: boolean;
  isModeKept: boolean;
}

export async function changesOf({ git }: Repository, { base, commit }: Work): Promise<Change[]> {
  if (base === commit) return [];
  const output = await git(['diff-tree', '-r', '-z', '--no-renames', '--ignore-submodules=none', base, commit]);
  return [...output.matchAll(/:(\d+) (\d+) (\w+) (\w+) \w\0([^\0]*)\0/g)].map(
    ([, from, to = '', object, after = '', name = '']) => ({
      name,
      before: `${from} ${object}`,
      after,
      isFileAfter: /^1[02]/.test(to),
      isModeKept: from === to,
    }),
  );
}

export async function changedPaths(repository: Repository, work: Work): Promise<string[]> {
  return (await changesOf(repository, work)).map(({ name }) => shown(name));
}

/** A patch that `git apply` takes. A file whose changes would not survive as text is given as binary. */
export async function patchOf({ git }: Repository, { base, commit }: Work): Promise<string> {
  const args = ['diff-tree', '-p', '--binary', '--find-renames', '--no-ext-diff', '--no-textconv', base, commit];
  const byFile = async (...options: string[]): Promise<string[]> =>
    (await git([...options, ...args])).split(/(?<=\n)(?=diff --git )/);
  const isText = (part: string): boolean => isUtf8(Buffer.from(part, 'latin1'));
  const parts = await byFile();
  const binary = parts.every(isText) ? [] : await byFile('-c', 'diff.default.binary=true');
  return shown(parts.map((part, at) => (isText(part) ? part : binary[at])).join(''));
}

/** The work, less what is withheld. */
export async function landable(repository: Repository, landing: Landing): Promise<Work> {
  const { base, withheld } = landing;
  if (withheld.length === 0) return landing;
  const tree = await treeWithout(repository, landing, withheld);
  return { base, commit: await newCommit(repository, base, tree, 'Part of the work') };
}

/** A file that is in a folder's way is given the name of its side by a merge. */
const pathOf = (name: Name): string => shown(name).replace(/~[0-9a-f]{40,64}$/, '');

/** The tree after a change, with these paths as they were before it. */
async function treeWithout(repository: Repository, work: Work, paths: readonly string[]): Promise<string> {
  const unwanted = new Set(paths);
  const isUnwanted = ({ name }: Change): boolean => unwanted.has(shown(name)) || unwanted.has(pathOf(name));
  const undone = (await changesOf(repository, work)).filter(isUnwanted);
  return withIndex(repository, {}, async (git) => {
    await git(['read-tree', work.commit]);
    const input = listed(undone.map(({ before, name }) => `${before}\t${name}`));
    await git(['update-index', '-z', '--index-info'], { input });
    return (await git(['write-tree'])).trim();
  });
}

/** A merged tree, in which the files in conflict have git's markers. */
interface Mixed {
  tree: string;
  conflicts: string[];
}

/** Merges work three-way with a tree object, touching no file. */
export async function mergeTrees(repository: Repository, ours: string, { base, commit }: Work): Promise<Mixed> {
  // Both sides are put straight on the base, so that no history, which an agent may have rewritten, picks another.
  const sides = await Promise.all([ours, `${commit}^{tree}`].map((tree) => newCommit(repository, base, tree, 'Side')));
  const args = ['merge-tree', '--write-tree', '-z', '--name-only', '--no-messages', ...sides];
  const [tree = '', ...names] = unlisted(await repository.git(args, { answers: [1] }));
  return { tree, conflicts: [...new Set(names.filter(Boolean).map(pathOf))] };
}

/**
 * A merged tree with the files in conflict as `ours` has them. Where the work renames a file, the conflict is under the
 * new name, so the old one must stay too if it has our edits.
 */
export async function keepingOurs(
  repository: Repository,
  ours: string,
  { base, commit }: Work,
  { tree, conflicts }: Mixed,
): Promise<string> {
  if (conflicts.length === 0) return tree;
  const edited = new Set(await changedPaths(repository, { base, commit: ours }));
  const args = ['diff-tree', '-r', '-z', '-M', '--name-status', '--diff-filter=DR', base, commit];
  const rows = shown(await repository.git(args));
  const oldNames = [...rows.matchAll(/D\0([^\0]*)\0|R\d+\0([^\0]*)\0([^\0]*)\0/g)].flatMap(
    ([, deleted, from = '', to = '']) => deleted ?? (conflicts.includes(to) ? from : []),
  );
  const kept = [...conflicts, ...oldNames.filter((path) => edited.has(path))];
  return treeWithout(repository, { base: ours, commit: tree }, kept);
}

/** A commit on top of `onto` that has the work too, less what is withheld. */
export async function mergeWork(
  repository: Repository,
  onto: string,
  landing: Landing,
): Promise<{ commit: string; conflicts: string[] }> {
  const work = await landable(repository, landing);
  if (onto === work.base) return { commit: work.commit, conflicts: [] };
  const { tree, conflicts } = await mergeTrees(repository, `${onto}^{tree}`, work);
  return { commit: await newCommit(repository, onto, tree, 'The work of an earlier step'), conflicts };
}
