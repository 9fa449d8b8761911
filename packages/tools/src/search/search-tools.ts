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

/**
 * Spares ripgrep the files whose own names can't match, where the glob ends in a way that both read alike. Unlike
 * --glob, a file type leaves .gitignore in force.
 */
function typeFlags(glob: string): string[] {
  const name = /^(?!!)(?:[^\\]*\/)?((?:[\w.*-]|\{[\w.-]+(?:,[\w.-]+)+\})+)$/.exec(glob)?.[1];
  // No type fits a name that ends in a dot, as these may; nor a folder or a range.
  return name === undefined || /[.*]$|\.[,}]|\*\*|\.\./.test(name)
    ? []
    : [`--type-add=wanted:${name}`, '--type=wanted'];
}

async function* filesMatching(pattern: string, place: Place, context: ToolContext): AsyncIterable<string> {
  const nameOf = shownNames(place, await globFilter(pattern, place, context), context);
  for await (const path of ripgrep(['--files', ...typeFlags(pattern)], place, '\0', context)) {
    const name = nameOf(path.slice('./'.length));
    if (name !== undefined) yield name;
  }
}

/** ripgrep shows only the start of a long line, so a match further along is read from the file. */
function around(name: string, position: number, { gate, redactor }: ToolContext): string {
  const text = readPart(gate.forReading(name), position - LEAD, MAX_COLUMNS).toString();
  return `[...] ${redactor.piece(text.replace(/^\ufffd+|\r?\n.*|\ufffd$/gs, ''))} [...]`;
}

async function* linesMatching(
  pattern: string,
  glob: string,
  place: Place,
  context: ToolContext,
): AsyncIterable<string> {
  const isWanted = glob ? await globFilter(glob, place, context) : () => true;
  // --crlf lets $ match before a carriage return, but forbids looking for one.
  const crlfFlags = /\r|\\r/.test(pattern) ? [] : ['--crlf'];
  const flags = [...GREP_FLAGS, ...typeFlags(glob), ...crlfFlags, `--regexp=${pattern}`];
  const nameOf = shownNames(place, isWanted, context);
  let record = '';
  for await (const part of ripgrep(flags, place, '\n', context)) {
    record += part;
    const [, printed, line, column = 1, offset, text = ''] = MATCH.exec(record) ?? BINARY.exec(record) ?? [];
    // Anything else is the start of a file's name that holds a newline.
    record = printed === undefined ? `${record}\n` : '';
    const name = printed && nameOf(printed);
    if (name === undefined) continue;
    if (line === undefined) yield `${name}: a binary file that matches`;
    else if (!CUT.test(text)) yield `${name}:${line}:${text}`;
    else if (Number(column) <= LEAD) yield `${name}:${line}:${context.redactor.piece(text.replace(CUT, ''))} [...]`;
    else yield `${name}:${line}:${around(name, Number(offset) + Number(column) - 1, context)}`;
  }
}

export const glob: Tool = defineTool({
  description: 'Find files by glob, such as src/**/*.ts. Obeys .gitignore.',
  parameters: schemas.globArgs,
  validate: validators.globArgs,
  readOnly: true,
  async run({ pattern, path = '.' }, context) {
    const text = await gather(filesMatching(pattern, context.gate.forReading(path), context));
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
    const text = await gather(linesMatching(pattern, only, context.gate.forReading(path), context));
    return { text: text || 'No matches.', rest: () => 'Narrow the pattern, the path or the glob.' };
  },
});
