import { constants } from 'node:buffer';
import { readFile, writeFile } from 'node:fs/promises';
import type { Change } from './merge.ts';
import { entryOf, located, type Name } from './names.ts';
import type { Tree } from './tree.ts';

/** Empty for a link, a binary file or none. */
async function textOf(root: string, name: Name): Promise<string> {
  const entry = entryOf(root, name);
  if (!entry?.isFile() || entry.size > constants.MAX_STRING_LENGTH / 2) return '';
  const bytes = await readFile(located(root, name));
  return bytes.includes(0) ? '' : bytes.toString('latin1');
}

/** How all the lines end, if they end alike. */
function endOf(text: string): string | undefined {
  const hasBare = /(?<!\r)\n/.test(text);
  return hasBare === text.includes('\r\n') ? undefined : hasBare ? '\n' : '\r\n';
}

/**
 * Gives the new files in the folder `after` the line ends of those that they replace, where only git's conversion would
 * change them. It need not be meant for them: a submodule's files are converted by the rules of the tree around it.
 */
export async function keepLineEnds(
  { repository, root }: Tree,
  after: string,
  changes: readonly Change[],
): Promise<void> {
  if (changes.some(({ name }) => /(^|\/)\.gitattributes$/.test(name))) return;
  const turned: { name: Name; end: string; blob: string; sizeAsLf: number }[] = [];
  for (const change of changes) {
    const { name } = change;
    const old = await textOf(root, name);
    const end = endOf(old);
    const next = end ? await textOf(after, name) : '';
    if (!end || (endOf(next) ?? end) === end) continue;
    const [withCrlf, blob] = end === '\n' ? [next, change.after] : [old, change.before.replace(/^\d+ /, '')];
    turned.push({ name, end, blob, sizeAsLf: withCrlf.replaceAll('\r\n', '\n').length });
  }
  if (turned.length === 0) return;
  const input = turned.map(({ blob }) => `${blob}\n`).join('');
  const sizes = (await repository.git(['cat-file', '--batch-check=%(objectsize)'], { input })).split('\n');
  // Where git stores the CRLF, it is the step that has changed the line ends.
  for (const [at, { name, end, sizeAsLf }] of turned.entries())
    if (Number(sizes[at]) === sizeAsLf)
      await writeFile(located(after, name), (await textOf(after, name)).replace(/\r?\n/g, end), 'latin1');
}
