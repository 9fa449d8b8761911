import { isUtf8 } from 'node:buffer';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { type Folders, isInside, MIB, projectRoot, wayFrom } from '@errand/core';
import { type RunRecord, runFolder } from '@errand/runner';
import { type EntryState, isIntact, isSameState, loggedChanges, type Redactor, undoFolder } from '@errand/tools';
import { formatPatch, type StructuredPatchHunk, structuredPatch } from 'diff';
import { netChanges } from './net-changes.ts';

const LARGEST_SHOWN: number = 16 * MIB;
/** The search for the shortest diff takes the square of this. Past it, a file is shown as replaced whole. */
const MOST_EDITS = 2000;

interface Side {
  mode: string;
  text: string;
}

/**
 * A patch of what these steps' file tools changed outside isolation, whatever has become of the files since. What it
 * can't hold is named in lines at the top, which git passes over.
 */
export function inPlaceDiff(folders: Folders, record: RunRecord, ids: ReadonlySet<string>, redactor: Redactor): string {
  const folder = undoFolder(runFolder(folders, record.runId));
  const changes = netChanges(loggedChanges(folder).filter((change) => ids.has(change.step)))
    .map((change) => ({ ...change, before: unlessFolder(change.before), after: unlessFolder(change.after) }))
    .filter(({ before, after }) => before || after);
  const root = rootOf(record);
  const nameOf = (path: string): string => (isInside(root, path) ? wayFrom(root, path) : path);

  const gone = new Map(
    changes.filter(({ path, after }) => !after && isInside(root, path)).map((one) => [one.path, one]),
  );
  const renamed = new Set<string>();
  const [remarks, patches]: [string[], string[]] = [[], []];
  for (const { path, before, after, movedFrom = '' } of changes) {
    const source = gone.get(movedFrom);
    if (before || !source || !isSameState(source.before, after) || !isInside(root, path)) continue;
    gone.delete(movedFrom);
    renamed.add(movedFrom).add(path);
    const names = { oldFileName: `a/${nameOf(movedFrom)}`, newFileName: `b/${nameOf(path)}` };
    patches.push(formatPatch({ ...GIT_PATCH, ...names, isRename: true, hunks: [] }));
  }
  for (const { path, before, after } of changes.filter(({ path }) => !renamed.has(path))) {
    const name = nameOf(path);
    const [old, made] = [before, after].map((state) => sideOf(folder, state, redactor));
    const verb = before && after ? 'changed' : before ? 'deleted' : 'created';
    if (!isInside(root, path)) remarks.push(`Outside this folder, ${verb}: ${JSON.stringify(name)}\n`);
    else if (old === undefined || made === undefined)
      remarks.push(`Binary or large file ${verb}: ${JSON.stringify(name)}\n`);
    else if (before?.kind === after?.kind) patches.push(patchOf(name, old, made));
    else patches.push(patchOf(name, old, null), patchOf(name, null, made));
  }
  // With the project gone, the top of its repository can't be found.
  if (patches.length > 0 && !existsSync(root)) remarks.push(`Paths are from ${JSON.stringify(root)}, which is gone\n`);
  return redactor.text([...remarks, ...patches].join(''));
}

const GIT_PATCH = { isGit: true, oldHeader: undefined, newHeader: undefined } as const;

const unlessFolder = (state: EntryState): EntryState => (state?.kind === 'folder' ? null : state);

/** git reads a patch's paths from the top of the repository, whichever folder it is run in. */
function rootOf({ steps }: RunRecord): string {
  let common = steps[0]?.cwd ?? sep;
  for (const { cwd } of steps) while (!isInside(common, cwd) && dirname(common) !== common) common = dirname(common);
  return projectRoot(common);
}

/** null is no file, and undefined one that can't be shown. */
function sideOf(folder: string, state: EntryState, redactor: Redactor): Side | null | undefined {
  if (state?.kind === 'link') return { mode: '120000', text: state.target };
  if (state?.kind !== 'file') return null;
  if (state.size > LARGEST_SHOWN || !isIntact(folder, state)) return undefined;
  const bytes = readFileSync(join(folder, state.copy));
  if (bytes.includes(0) || !isUtf8(bytes)) return undefined;
  // Before the diff, which would put a sign into each line of a key that has several.
  return { mode: state.mode & 0o100 ? '100755' : '100644', text: redactor.text(bytes.toString()) };
}

function patchOf(name: string, old: Side | null, made: Side | null): string {
  if (old?.text === made?.text && old?.mode === made?.mode) return '';
  return formatPatch({
    ...GIT_PATCH,
    oldFileName: old ? `a/${name}` : '/dev/null',
    newFileName: made ? `b/${name}` : '/dev/null',
    isCreate: !old,
    isDelete: !made,
    ...(old && old.mode !== made?.mode && { oldMode: old.mode }),
    ...(made && made.mode !== old?.mode && { newMode: made.mode }),
    hunks: hunksOf(old?.text ?? '', made?.text ?? ''),
  });
}

function hunksOf(old: string, made: string): StructuredPatchHunk[] {
  const shortest = structuredPatch('', '', old, made, '', '', { context: 3, maxEditLength: MOST_EDITS });
  if (shortest) return shortest.hunks;
  const [removed = [], added = []] = [old, made].map((text): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? []);
  const signed = (sign: string, lines: string[]): string[] =>
    lines.flatMap((line) =>
      line.endsWith('\n') ? [sign + line.slice(0, -1)] : [sign + line, '\\ No newline at end of file'],
    );
  const lines = [...signed('-', removed), ...signed('+', added)];
  return [{ oldStart: 1, oldLines: removed.length, newStart: 1, newLines: added.length, lines }];
}
