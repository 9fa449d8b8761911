import { chmodSync, renameSync, symlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { entryAt, linkTarget, realPath } from '../files/links.ts';

import { raw } from '../files/raw-names.ts';

export const SET_ASIDE = '.disabled';

/** What a path leads to, if anything. */
function destination(path: string): string | undefined {
  const real = realPath(path);
  return entryAt(real) && real;
}

function setAside(path: string): void {
  let name = path + SET_ASIDE;
  for (let count = 2; entryAt(name); count++) name = `${path}${SET_ASIDE}-${count}`;
  renameSync(raw(path), raw(name));
}

/** The command may have made the folder read-only. */
function changeIn(folder: string, change: () => void): void {
  const mode = entryAt(folder)?.mode;
  if (mode === undefined) return;
  if (!(mode & 0o200)) chmodSync(raw(folder), mode | 0o200);
  change();
}

/**
 * A mount can guard neither a name that isn't there yet nor a link. So this notes how the controls stand, and returns
 * a function that puts them right after the command and lists those that needed it. Nothing is deleted.
 */
export function watchControls(before: readonly string[]): (now: readonly string[]) => string[] {
  const noted = new Map(before.map((path) => [path, { leadsTo: destination(path), link: linkTarget(path) }]));
  return (now) =>
    [...new Set([...now, ...before])].filter((path) => {
      const { leadsTo, link } = noted.get(path) ?? {};
      const isAsBefore = (): boolean => destination(path) === leadsTo;
      if (isAsBefore() && (noted.has(path) || !entryAt(path))) return false;
      changeIn(dirname(path), () => {
        const wasRelinked = link !== linkTarget(path);
        if (entryAt(path)) setAside(path);
        if (link !== undefined && wasRelinked) symlinkSync(link, raw(path));
        if (entryAt(path) && !isAsBefore()) setAside(path);
      });
      return true;
    });
}
