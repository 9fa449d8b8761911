import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import { isInside, UsageError, userPath } from '@errand/core';

/** One that leads nowhere stays as it is. */
export function realPathOf(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return path;
  }
}

/** A path with none of its links resolved, then more and more of them, from the top down. */
export function spellingsOf(path: string): string[] {
  const above = dirname(path) === path ? [] : spellingsOf(dirname(path));
  return [...above.map((folder) => join(folder, basename(path))), realPathOf(path)];
}

/** Whether a real path is an ordinary part of a checkout. */
export function isOpenFile(root: string, real: string): boolean {
  return (
    isInside(root, real) &&
    !/^\.env/i.test(basename(real)) &&
    !relative(root, real).toLowerCase().split(sep).includes('.git')
  );
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

export function realFolder(label: string, typed: string, from: string): string {
  const path = userPath(typed, from);
  if (typed !== '' && isFolder(path)) return realpathSync(path);
  throw new UsageError(`${label} "${typed}" is not a folder. Check the path.`);
}
