import { lstatSync, readdirSync, type Stats } from 'node:fs';
import { readFile, readlink } from 'node:fs/promises';
import { errorCode } from '@errand/core';

/** A path within a tree as git has it, one character for each byte, since a file's name needn't be UTF-8. */
export type Name = string;

export const nameOf = (path: string): Name => Buffer.from(path).toString('latin1');
export const shown = (name: Name): string => Buffer.from(name, 'latin1').toString();
export const located = (root: string, name: Name): Buffer => Buffer.from(`${nameOf(root)}/${name}`, 'latin1');
export const listed = (lines: readonly string[]): string => lines.map((line) => `${line}\0`).join('');
export const unlisted = (output: string): string[] => output.split('\0').slice(0, -1);

/** The folders on the way to a name, outermost first. */
export const foldersOf = (name: Name): Name[] => [...name.matchAll(/\//g)].map(({ index }) => name.slice(0, index));

/** What is at a name. Nothing is, if the way there leads through a link or a file. */
export function entryOf(root: string, name: Name): Stats | undefined {
  const at = (one: Name): Stats | undefined => lstatSync(located(root, one), { throwIfNoEntry: false });
  try {
    return foldersOf(name).every((folder) => at(folder)?.isDirectory()) ? at(name) : undefined;
  } catch (error) {
    if (errorCode(error) === 'ENAMETOOLONG') return undefined;
    throw error;
  }
}

/** Whether an entry has just this name, on a file system that would find it by another case too. */
export const isSpelledSo = (root: string, name: Name): boolean =>
  ['', ...foldersOf(name)].every((folder, at) =>
    readdirSync(located(root, folder), 'latin1').includes(name.split('/')[at] as Name),
  );

/** Whether git can store it. */
export const isBlob = (entry: Stats | undefined): entry is Stats =>
  entry !== undefined && (entry.isFile() || entry.isSymbolicLink());

export const isExecutable = (root: string, name: Name): boolean => ((entryOf(root, name)?.mode ?? 0) & 0o100) !== 0;

/** Whether two folders have the same bytes at a name, or the same link, or neither. */
export async function isSame(one: string, other: string, name: Name): Promise<boolean> {
  const [a, b] = [entryOf(one, name), entryOf(other, name)];
  if (!isBlob(a) || !isBlob(b)) return isBlob(a) === isBlob(b);
  if (a.isFile() !== b.isFile() || a.size !== b.size) return false;
  const content = (root: string): Promise<Buffer> =>
    a.isFile() ? readFile(located(root, name)) : readlink(located(root, name), 'buffer');
  return (await content(one)).equals(await content(other));
}
