import {
  chmodSync,
  constants,
  copyFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  symlinkSync,
  unlinkSync,
  utimesSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { errorCode, errorMessage, isInside } from '@errand/core';
import { type EntryState, isInState, isIntact, type PathChange, realPath } from '@errand/tools';

export interface Restoration {
  restored: string[];
  left: { path: string; reason: string }[];
}

/**
 * Puts back each path that is still as the run left it. `changes` has each folder before what it holds, and `workplaces`
 * are the folders that the run worked in.
 */
export function restore(folder: string, changes: readonly PathChange[], workplaces: ReadonlySet<string>): Restoration {
  const left = new Map<string, string>();
  const restored = new Set<string>();
  function each(list: readonly PathChange[], act: (change: PathChange) => string | undefined): void {
    for (const change of list.filter(({ path }) => !left.has(path))) {
      try {
        const reason = act(change);
        if (reason) left.set(change.path, reason);
      } catch (error) {
        left.set(change.path, `it can't be restored (${errorCode(error) ?? errorMessage(error)})`);
      }
    }
  }
  const byPath = new Map(changes.map((change) => [change.path, change]));
  const isRunsOwn = (link: string): boolean => byPath.has(link) && !left.has(link);
  // In a project that has been moved, what the run made would pass for undone, and what it deleted would come back alone.
  for (const gone of [...workplaces].filter((path) => !byPath.has(path) && !existsSync(path)))
    each(changes, ({ path }) => (isInside(gone, path) ? 'the folder that the run worked in is gone' : undefined));
  for (const change of changes) each([change], () => obstacle(folder, change, isRunsOwn));

  // Removals come first: a name may be needed for another kind of entry, or differ only in letter case.
  each(changes.toReversed(), ({ path, before, after, movedFrom }) => {
    if (!after || before?.kind === after.kind || isBehindLink(path) || !isInState(path, after)) return undefined;
    if (after.kind === 'folder') return removeFolder(path, before);
    if (movedFrom && left.has(movedFrom)) return ONLY_COPY;
    unlinkSync(path);
    restored.add(path);
    return undefined;
  });
  each(changes, ({ path, before, after, movedFrom }) => {
    if (!before) return undefined;
    if (isBehindLink(path)) return BEHIND_LINK;
    if (before.kind === 'folder' && after?.kind === 'folder' && isInState(path, after) && modeAt(path) === after.mode)
      chmodSync(path, before.mode);
    if (isInState(path, before)) return undefined;
    if (movedFrom && left.has(movedFrom)) return ONLY_COPY;
    put(folder, path, before);
    if (before.kind !== 'folder') restored.add(path);
    return undefined;
  });
  each(changes, ({ followsOutsider }) =>
    followsOutsider ? 'something else changed it before the run was over, so it is back at that version' : undefined,
  );
  return {
    restored: [...restored].filter((path) => !left.has(path)).sort(),
    left: [...left].map(([path, reason]) => ({ path, reason })),
  };
}

const ONLY_COPY = "it was moved here from a path that can't be restored";
const BEHIND_LINK = 'a folder above it is now a link';

/** The logged paths had no link above them. */
const isBehindLink = (path: string): boolean => realPath(dirname(path)) !== dirname(path);

const modeAt = (path: string): number => lstatSync(path).mode & 0o7777;

function obstacle(
  folder: string,
  { path, before, after }: PathChange,
  isRunsOwn: (link: string) => boolean,
): string | undefined {
  if (isBehindLink(path)) {
    let above = dirname(path);
    while (isBehindLink(above)) above = dirname(above);
    return isRunsOwn(above) ? undefined : BEHIND_LINK;
  }
  if (isInState(path, before)) return undefined;
  // An undo that was killed may have removed one kind of entry and not yet made the other.
  const isHalfway = before?.kind !== after?.kind && isInState(path, null);
  if (!isHalfway && !isInState(path, after)) return 'it has changed since';
  return before?.kind === 'file' && !isIntact(folder, before) ? 'its saved copy has changed or is gone' : undefined;
}

/** A folder that holds something else stays, which matters only if its name is needed. */
function removeFolder(path: string, before: EntryState): string | undefined {
  try {
    rmdirSync(path);
  } catch (error) {
    if (errorCode(error) !== 'ENOTEMPTY') throw error;
    if (before) return 'it is now a folder that holds other files';
  }
  return undefined;
}

function put(folder: string, path: string, state: NonNullable<EntryState>): void {
  mkdirSync(dirname(path), { recursive: true });
  if (state.kind === 'folder') {
    mkdirSync(path);
    chmodSync(path, state.mode);
    return;
  }
  // One name, so that a repeat clears away what a kill left.
  const temporary = join(dirname(path), '.errand-undo');
  rmSync(temporary, { force: true });
  try {
    if (state.kind === 'link') symlinkSync(state.target, temporary);
    else {
      copyFileSync(join(folder, state.copy), temporary, constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE);
      chmodSync(temporary, state.mode);
      // Otherwise the time stays new, so that build tools notice.
      if (!state.hash) utimesSync(temporary, new Date(), new Date(state.modified));
    }
    renameSync(temporary, path);
  } finally {
    rmSync(temporary, { force: true });
  }
}
