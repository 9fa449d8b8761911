import { join } from 'node:path';
import type { Copy } from './copy.ts';
import { borrowedIn } from './lending.ts';
import { changesOf } from './merge.ts';
import { entryOf, nameOf } from './names.ts';
import { commitOn, findCommit } from './repository.ts';
import { storeFiles } from './snapshot.ts';

/** A commit of the copy's files as they are, on top of the agent's own commits. `written` count even if they are ignored. */
export async function captureCopy(copy: Copy, written: readonly string[], message: string): Promise<string> {
  const { repository, head: base } = copy;
  const head = (await fetchHead(copy)) ?? base;
  const committed = (await changesOf(repository, { base, commit: head })).map(({ name }) => name);
  const files = await storeFiles(copy, {
    committed,
    forced: written.map(nameOf),
    isSecret: borrowedIn(copy),
  });
  const commit = await commitOn(repository, head, files, message);
  if (head === base) return commit;
  // The branch is all that keeps the base from being collected, and the agent may have rewritten history.
  const hasBase = (await repository.git(['merge-base', base, head], { answers: [1] })).trim() === base;
  return hasBase
    ? commit
    : (await repository.git(['commit-tree', '-m', message, '-p', base, '-p', head, files])).trim();
}

/** Brings the agent's commits over. Its objects are read as data and checked, and its configuration is never obeyed. */
async function fetchHead(copy: Copy): Promise<string | undefined> {
  const { repository, root, head: base } = copy;
  if (!entryOf(root, '.git/objects')?.isDirectory()) return undefined;
  // The agent is free to wreck its repository. The files are the work.
  const head = await findCommit({ git: repository.peek(root) }, 'HEAD').catch(() => undefined);
  if (head === undefined || head === base) return head;
  const pack = await repository.git(['pack-objects', '--revs', '--stdout', '--quiet'], {
    input: `${head}\n^${base}\n`,
    env: { GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(join(root, '.git', 'objects')) },
  });
  await repository.git(['unpack-objects', '--strict', '-q'], { input: pack });
  return head;
}
