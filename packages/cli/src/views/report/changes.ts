import { diffRun, type Session, UsageError } from '@errand/api';
import { counted } from '../layout.ts';
import { brief, excerpt } from './excerpt.ts';

export interface Changes {
  diffs: { title: string; patch: string }[];
  notes: string[];
}

const MOST_FILES = 200;
const HEADER = 'diff --git ';

function fileDiff(patch: string, most: number): Changes['diffs'][number] {
  const names = patch.slice(HEADER.length, patch.indexOf('\n'));
  const title = brief(/^"?a\/(.*)"? "?b\/\1"?$/.exec(names.slice(0, 1000))?.[1] ?? names, 120);
  return { title, patch: excerpt(patch, most) };
}

/** The run's diff, file by file, in about `room` characters. A diff that can't be had doesn't cost the rest of the report. */
export async function changesOf(session: Session, runId: string, room: number): Promise<Changes> {
  const { patch, notes } = await diffRun(session, runId).catch((error: unknown) => {
    if (error instanceof UsageError) return { patch: '', notes: [`The diff can't be shown. ${error.message}`] };
    throw error;
  });
  // Not `^`, which also matches after a carriage return or a line separator inside a file's line.
  const parts = patch.split(/(?<=\n)(?=diff --git )/);
  const remarks = parts[0]?.startsWith(HEADER) ? '' : (parts.shift() ?? '');
  const shown = parts.slice(0, MOST_FILES);
  // Short diffs stay whole, and the long ones share what is left.
  let left = room;
  const sizes = shown.map(({ length }) => length).sort((a, b) => a - b);
  while (sizes.length > 1 && (sizes[0] as number) <= left / sizes.length) left -= sizes.shift() as number;
  const cut = parts.length - shown.length;
  const said = [remarks, notes.join('\n'), cut > 0 ? `/run diff has ${counted(cut, 'more file')}.` : ''];
  return {
    diffs: shown.map((part) => fileDiff(part, left / sizes.length)),
    notes: said.flatMap((text) => excerpt(text, 5000).split('\n')).filter(Boolean),
  };
}
