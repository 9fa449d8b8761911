import { rm } from 'node:fs/promises';
import { makeTempFolder } from '@errand/core';
import type { Git } from './git.ts';
import { entryOf, isSame, listed, type Name } from './names.ts';

/**
 * Those of these tracked files that are just as git checks them out. If one was committed with CRLF and is now marked
 * as text, git calls it changed for ever, though nobody has touched it.
 */
export async function untouchedText(git: Git, root: string, names: readonly Name[]): Promise<Name[]> {
  if (names.length === 0) return [];
  const rows = await git(['check-attr', '-z', '--stdin', 'text', 'eol'], { input: listed(names) });
  const marked = [...rows.matchAll(/([^\0]*)\0text\0([^\0]*)\0[^\0]*\0eol\0([^\0]*)\0/g)].flatMap(
    ([, name = '', text, eol]) => (text === 'set' || (text === 'unspecified' && eol !== 'unspecified') ? name : []),
  );
  if (marked.length === 0) return [];
  const fresh = makeTempFolder('errand-text-');
  try {
    await git(['checkout-index', `--prefix=${fresh}/`, '-z', '--stdin'], {
      input: listed(marked),
    });
    const untouched: Name[] = [];
    for (const name of marked)
      if (isExecutable(root, name) === isExecutable(fresh, name) && (await isSame(root, fresh, name)))
        untouched.push(name);
    return untouched;
  } finally {
    await rm(fresh, { recursive: true, force: true });
  }
}

const isExecutable = (root: string, name: Name): boolean => ((entryOf(root, name)?.mode ?? 0) & 0o100) !== 0;
