import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { remembered, withLock } from '@errand/core';
import { Journal } from './journal.ts';
import { keepLineEnds } from './line-ends.ts';
import { type Change, changesOf, keepingOurs, type Landing, landable, mergeTrees } from './merge.ts';
import { entryOf, isSpelledSo, listed, type Name, shown, unlisted } from './names.ts';
import { type Repository, receiptsOf } from './repository.ts';
import { type Reading, storeFiles } from './snapshot.ts';
import { type Tree, withIndex } from './tree.ts';

export interface Guards extends Pick<Reading, 'isSecret'> {
  /** Asked of each path that is about to change, since a merge follows renames. */
  mayChange?: ((path: string) => boolean) | undefined;
  /** The user has settled the conflicts, so each file in conflict stays as it is. */
  isSettled?: boolean | undefined;
}

const MOST_TRIES = 3;

/** Runs work while no merge into a tree is under way, in any process, and none is left half done. */
export function settled<T>(tree: Tree, work: () => Promise<T>): Promise<T> {
  return withLock(join(tree.state, 'lock'), async () => {
    await new Journal(tree).settle();
    return work();
  });
}

const receiptOf = (repository: Repository, { branch, commit }: Pick<Landing, 'branch' | 'commit'>): string =>
  join(receiptsOf(repository, branch), commit);

export const isApplied = (repository: Repository, landing: Pick<Landing, 'branch' | 'commit'>): boolean =>
  existsSync(receiptOf(repository, landing));

/** Git's index remembers each conflict that was resolved in it, and so whether the user has weighed this very change. */
async function unresolved(tree: Tree, changes: readonly Change[], conflicts: readonly string[]): Promise<string[]> {
  const rows = await withIndex(tree.repository, tree, (git) => git(['ls-files', '-z', '--resolve-undo']));
  const theirs = new Set(unlisted(rows).map((row) => row.replace(/^\d+ /, '')));
  const weighed = changes.filter(({ name, after }) => theirs.has(`${after} 3\t${name}`));
  const resolved = new Set(weighed.map(({ name }) => shown(name)));
  return conflicts.filter((path) => !resolved.has(path));
}

/** The names that differ only in case and are one file in this tree, so that to delete one would delete the other. */
function twinsAmong({ root }: Tree, changes: readonly Change[]): Name[] {
  const groups = new Map<string, Name[]>();
  for (const { name } of changes) remembered(groups, shown(name).toLowerCase(), () => []).push(name);
  const isOneFile = (names: Name[]): boolean =>
    names.every((name) => entryOf(root, name)) && !names.every((name) => isSpelledSo(root, name));
  return [...groups.values()].filter((names) => names.length > 1 && isOneFile(names)).flat();
}

/** Merges work into a tree's files, wholly and once. Resolves to the paths in conflict: with any, nothing has changed. */
export function applyWork(tree: Tree, landing: Landing, guards: Guards = {}): Promise<string[]> {
  const { isSecret, mayChange, isSettled } = guards;
  const { repository, root } = tree;
  const journal = new Journal(tree);

  return settled(tree, async () => {
    if (isApplied(repository, landing)) return [];
    let work = await landable(repository, landing);
    let own = await changesOf(repository, work);
    const twins = twinsAmong(tree, own).map(shown);
    if (twins.length > 0) {
      if (!isSettled) return twins;
      work = await landable(repository, { ...landing, withheld: [...landing.withheld, ...twins] });
      own = await changesOf(repository, work);
    }
    const forced = new Set(own.map(({ name }) => name));
    const read = (isForcedOnly = false): Promise<string> =>
      storeFiles(tree, { forced: [...forced], isSecret, isForcedOnly });

    for (let tries = 1; ; tries++) {
      try {
        const now = await read();
        const mixed = await mergeTrees(repository, now, work);
        const { conflicts } = mixed;
        const open = isSettled || conflicts.length === 0 ? [] : await unresolved(tree, own, conflicts);
        if (open.length > 0) return open;
        const merged = await keepingOurs(repository, now, work, mixed);
        const changes = await changesOf(repository, { base: now, commit: merged });
        const names = changes.map(({ name }) => name);
        // A secret file is never read, so it can't be merged.
        const isBarred = (name: Name, path: string): boolean =>
          mayChange?.(path) === false || (isSecret?.(path) === true && entryOf(root, name) !== undefined);
        const barred = names.filter((name) => isBarred(name, join(root, shown(name)))).map(shown);
        if (barred.length > 0) return barred;
        // Only the index could say that a file outside a sparse checkout is deleted.
        const outside = changes.filter(({ name, isFileAfter }) => !isFileAfter && !entryOf(root, name));
        if (outside.length > 0 && !isSettled) return outside.map(({ name }) => shown(name));

        const written = changes.flatMap(({ name, isFileAfter }) => (isFileAfter ? name : []));
        await withIndex(repository, { root }, async (git) => {
          await git(['read-tree', merged]);
          await git(['checkout-index', `--prefix=${journal.after}/`, '-z', '--stdin'], { input: listed(written) });
        });
        await keepLineEnds(tree, journal.after, changes);
        await journal.remember(changes);
        // What was remembered must be what was merged. Someone may be editing meanwhile.
        for (const name of names) forced.add(name);
        const since = await changesOf(repository, { base: now, commit: await read(true) });
        const obstacle =
          since.find(({ name }) => forced.has(name))?.name ??
          (await journal.carryOut(names, receiptOf(repository, landing)));
        if (obstacle === undefined) return [];
        if (tries === MOST_TRIES) return [shown(obstacle)];
      } finally {
        await journal.settle();
      }
    }
  });
}
