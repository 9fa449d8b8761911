import { ToolError } from '../tool.ts';

const BOM = '\ufeff';

export interface Edit {
  old_string: string;
  new_string: string;
  replace_all?: boolean;
}

const withLf = (text: string): string => text.replaceAll('\r\n', '\n');

/** The text around each occurrence. */
function piecesAround(text: string, { old_string: old, new_string, replace_all }: Edit): string[] {
  if (old === '') throw new ToolError('old_string is empty. Give the text to replace, or use write for a whole file.');
  if (old === new_string) throw new ToolError('new_string is the same as old_string, so nothing would change.');
  const pieces = text.split(old);
  if (pieces.length === 1) {
    throw new ToolError('old_string was not found. Read the file and copy the text exactly, with its whitespace.');
  }
  // Two matches that overlap split the text only once.
  if (!replace_all && text.includes(old, text.indexOf(old) + 1)) {
    const count = pieces.length > 2 ? `${pieces.length - 1} times` : 'more than once';
    throw new ToolError(`old_string occurs ${count}. Add the lines around it to make it unique, or set replace_all.`);
  }
  return pieces;
}

/** Splits an edit into the start and end that it leaves alone, and what it swaps between them. */
function difference(old: string, next: string): { start: string; removed: string; added: string; end: string } {
  const most = Math.min(old.length, next.length);
  let head = 0;
  while (head < most && old[head] === next[head]) head++;
  let tail = 0;
  while (head + tail < most && old.at(-1 - tail) === next.at(-1 - tail)) tail++;
  return {
    start: old.slice(0, head),
    removed: old.slice(head, old.length - tail),
    added: next.slice(head, next.length - tail),
    end: old.slice(old.length - tail),
  };
}

/**
 * Joins pieces whose line endings were all made LF, and gives each line its own ending back. A new line takes that of
 * the line it replaces or splits, which is what keeps a file of mixed endings as it was.
 */
function joinWithEndings(pieces: string[], old: string, next: string, endings: readonly string[]): string {
  const { start, removed, added, end } = difference(old, next);
  const removedLines = removed.split('\n').length - 1;
  let line = 0;
  const kept = (text: string): string => text.replaceAll('\n', () => endings[line++] as string);
  const swapped = (): string => {
    let source = line;
    line += removedLines;
    return added.replaceAll('\n', () => endings[Math.min(source++, line, endings.length - 1)] as string);
  };
  return pieces.map((piece, index) => (index === 0 ? '' : kept(start) + swapped() + kept(end)) + kept(piece)).join('');
}

/** Applies an edit literally, except that in a file with CRLF a newline in either string stands for the file's own. */
export function splice(text: string, edit: Edit, maxLength: number): { text: string; count: number } {
  const bom = text.startsWith(BOM) ? BOM : '';
  const hasCrlf = text.includes('\r\n');
  const [body, old, next] = [text, edit.old_string, edit.new_string]
    .map((part) => (part.startsWith(bom) ? part.slice(bom.length) : part))
    .map((part) => (hasCrlf ? withLf(part) : part)) as [string, string, string];
  const pieces = piecesAround(body, { ...edit, old_string: old, new_string: next });
  const count = pieces.length - 1;
  if (body.length + count * (next.length - old.length) > maxLength) {
    throw new ToolError('The edit would make the file too large. Replace less.');
  }
  const joined = hasCrlf ? joinWithEndings(pieces, old, next, text.match(/\r?\n/g) ?? []) : pieces.join(next);
  return { text: bom + joined, count };
}
