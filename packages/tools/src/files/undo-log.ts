import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { jsonOrNothing, PRIVATE_FILE } from '@errand/core';
import { type EntryState, type FileState, hasContent, isInState, isSameState, statsAt } from './entry-state.ts';

export interface PathChange {
  /** Absolute. */
  path: string;
  before: EntryState;
  after: EntryState;
  /** The other end, when `after` came by a move. */
  movedFrom?: string;
  /** Something outside the run had changed the path since the run last did. */
  followsOutsider?: boolean;
}

export interface LoggedChange extends PathChange {
  step: string;
  at: number;
}

type Line = { step: string; at: number; changes: PathChange[] } | { done: true };

/** Holds the log, and the saved copies that it names. */
export const undoFolder = (runFolder: string): string => join(runFolder, 'undo');

const logIn = (folder: string): string => join(folder, 'log');

/** A line starts with its line break, so that one torn by a kill or a full disk spoils no other. */
export function appendToLog(folder: string, line: Line): void {
  appendFileSync(logIn(folder), `\n${JSON.stringify(line)}`, { mode: PRIVATE_FILE });
}

/** The changes that were made, oldest first. */
export function loggedChanges(folder: string): LoggedChange[] {
  if (!existsSync(logIn(folder))) return [];
  const lines = readFileSync(logIn(folder), 'utf8')
    .split('\n')
    .map((text) => jsonOrNothing(text) as Line | undefined);
  const foundNext = new Map<string, EntryState>();
  const made: LoggedChange[] = [];
  // A change is logged before it is made. Where no line confirms it, what was found there next shows whether it was.
  for (const [index, line] of [...lines.entries()].reverse()) {
    if (!line || 'done' in line) continue;
    const isConfirmed = 'done' in (lines[index + 1] ?? {});
    for (const change of line.changes.toReversed()) {
      const { path, before, after } = change;
      const next = foundNext.get(path);
      if (isConfirmed || (next === undefined ? isInState(path, after) : isSameState(next, after)))
        made.push({ ...change, step: line.step, at: line.at });
      foundNext.set(path, before);
    }
  }
  return made.reverse();
}

/** A copy that is a hard link changes if the file is written in place under another name. */
export function isIntact(folder: string, state: FileState): boolean {
  const path = join(folder, state.copy);
  const stats = statsAt(path);
  return stats !== undefined && hasContent(path, stats, state);
}
