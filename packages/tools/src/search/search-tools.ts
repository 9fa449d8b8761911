import { gather } from '../cap.ts';
import type { Place } from '../files/confine.ts';
import { readPart } from '../files/regular-file.ts';
import { schemas } from '../schemas.ts';
import { defineTool, type Tool, type ToolContext, ToolError } from '../tool.ts';
import { validators } from '../validators.ts';
import { globFilter } from './glob-filter.ts';
import { ripgrep, shownNames } from './ripgrep.ts';

const MAX_COLUMNS = 500;
const LEAD = 100;
const CUT = / \[\.\.\. (?:omitted end of long line|\d+ more match(?:es)?)\]$/;
const MATCH = /^\.\/([^\0]*)\0(\d+):(?:(\d+):)?(\d+):(.*?)\r?$/s;
const BINARY = /^\.\/(.*): (?:binary file matches|WARNING: stopped searching binary file)/s;

const GREP_FLAGS: readonly string[] = [
  '--with-filename',
  '--line-number',
  '--column',
  '--byte-offset',
  `--max-columns=${MAX_COLUMNS}`,
  '--max-columns-preview',
];

async function* filesMatching(pattern: string, place: Place, context: ToolContext): AsyncIterable<string> {
  const isWanted = await globFilter(pattern, place, context);
  const nameOf = shownNames(place, context);
  for await (const path of ripgrep(['--files'], place, '\0', context)) {
    const name = nameOf(path.slice('./'.length));
    if (name !== undefined && isWanted(name)) yield name;
  }
}

/** ripgrep shows only the start of a long line, so a match further along is read from the file. */
function around(place: Place, position: number): string {
  const text = readPart(place, position - LEAD, MAX_COLUMNS).toString();
  return `[...] ${text.replace(/^\ufffd+|\r?\n.*|\ufffd$/gs, '')} [...]`;
}

async function* linesMatching(
  pattern: string,
  glob: string,
  place: Place,
  context: ToolContext,
): AsyncIterable<string> {
  const isWanted = glob ? await globFilter(glob, place, context) : () => true;
  // A file type spares ripgrep the other files and, unlike --glob, leaves .gitignore in force.
  const ending = /^(?!!).*\*(\.\w+|\.\{\w+(?:,\w+)+\})$/.exec(glob)?.[1];
  const typeFlags = ending ? [`--type-add=wanted:*${ending}`, '--type=wanted'] : [];
  // --crlf lets $ match before a carriage return, but forbids looking for one.
  const crlfFlags = /\r|\\r/.test(pattern) ? [] : ['--crlf'];
  const flags = [...GREP_FLAGS, ...typeFlags, ...crlfFlags, `--regexp=${pattern}`];
  const nameOf = shownNames(place, context);
  let record = '';
  for await (const part of ripgrep(flags, place, '\n', context)) {
    record += part;
    const [, printed, line, column = 1, offset, text = ''] = MATCH.exec(record) ?? BINARY.exec(record) ?? [];
    // Anything else is the start of a file's name that holds a newline.
    record = printed === undefined ? `${record}\n` : '';
    const name = printed && nameOf(printed);
    if (name === undefined || !isWanted(name)) continue;
    if (line === undefined) yield `${name}: a binary file that matches`;
    else if (!CUT.test(text)) yield `${name}:${line}:${text}`;
    else if (Number(column) <= LEAD) yield `${name}:${line}:${text.replace(CUT, ' [...]')}`;
    else yield `${name}:${line}:${around(context.locate(name, 'read'), Number(offset) + Number(column) - 1)}`;
  }
}

export const glob: Tool = defineTool({
  description: 'Find files by glob, such as src/**/*.ts. Obeys .gitignore.',
  parameters: schemas.globArgs,
  validate: validators.globArgs,
  readOnly: true,
  async run({ pattern, path = '.' }, context) {
    const text = await gather(filesMatching(pattern, context.locate(path, 'read'), context));
    return { text: text || 'No files match.', rest: () => 'Narrow the pattern or the path.' };
  },
});

export const grep: Tool = defineTool({
  description: 'Search files by regex (ripgrep). Gives path:line:text. Obeys .gitignore.',
  parameters: schemas.grepArgs,
  validate: validators.grepArgs,
  readOnly: true,
  async run({ pattern, path = '.', glob: only = '' }, context) {
    if (pattern.includes('\0')) throw new ToolError('The pattern holds a NUL character. Search for text.');
    const text = await gather(linesMatching(pattern, only, context.locate(path, 'read'), context));
    return { text: text || 'No matches.', rest: () => 'Narrow the pattern, the path or the glob.' };
  },
});
