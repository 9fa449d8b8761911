import { rm } from 'node:fs/promises';
import { makeTempFolder } from '@errand/core';
import type { Git } from './git.ts';
import { isExecutable, isSame, listed, type Name } from './names.ts';

/** With one of these, a file may not give back the blob that it was written from. `text=auto` always does. */
const ATTRIBUTES: readonly string[] = ['text', 'eol', 'crlf', 'ident', 'working-tree-encoding'];

/**
 * Those of these tracked files that are just as git checks them out. If one was committed before it was marked for
 * conversion, git calls it changed for ever, though nobody has touched it.
 */
export async function untouchedAmong(git: Git, root: string, names: readonly Name[]): Promise<Name[]> {
  if (names.length === 0) return [];
  const rows = await git(['check-attr', '-z', '--stdin', ...ATTRIBUTES], { input: listed(names) });
  const marked = new Set<Name>();
  let text = '';
  for (const [, name = '', attribute, value = ''] of rows.matchAll(/([^\0]*)\0([^\0]*)\0([^\0]*)\0/g)) {
    if (attribute === 'text') text = value;
    const isOverruled = attribute === 'eol' && text !== 'unspecified';
    if (!isOverruled && !['unspecified', 'unset', 'auto'].includes(value)) marked.add(name);
  }
  if (marked.size === 0) return [];
  const fresh = makeTempFolder('errand-text-');
  try {
    await git(['checkout-index', `--prefix=${fresh}/`, '-z', '--stdin'], {
      input: listed([...marked]),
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
