import type { Position } from 'vscode-languageserver-types';
import { type ToolContext, ToolError } from '../tool.ts';
import type { Servers } from './servers.ts';
import { pathOf, readSource, type Source, sourceIfReadable } from './source.ts';
import { type Declaration, symbolsIn, symbolsLike } from './symbols.ts';

export interface PositionArguments {
  path?: string;
  line?: number;
  column?: number;
  symbol?: string;
}

export interface Target {
  source: Source;
  position: Position;
}

const MOST_CHOICES = 20;

/** The first place from `from` on where a name stands as a whole word. */
function wordFrom(
  { lines }: Source,
  name: string,
  from: Position,
  lastLine: number = lines.length - 1,
): Position | undefined {
  const word = new RegExp(
    `(?<![\\p{L}\\p{N}_$])${name.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')}(?![\\p{L}\\p{N}_$])`,
    'gu',
  );
  for (let line = from.line; line <= lastLine; line++) {
    word.lastIndex = line === from.line ? from.character : 0;
    const character = word.exec(lines[line] ?? '')?.index;
    if (character !== undefined) return { line, character };
  }
  return undefined;
}

/** The place that a call means. Where a symbol could be several things, the model is asked which. */
export async function targetOf(
  { path, line, column, symbol }: PositionArguments,
  servers: Servers,
  context: ToolContext,
): Promise<Target> {
  const source = path ? readSource(path, context) : undefined;
  const name = symbol?.split(/\.|::/).at(-1);
  if (source && line !== undefined && (name || column !== undefined)) {
    const text = source.lines[line - 1];
    if (text === undefined)
      throw new ToolError(`${source.name} has lines 1 to ${source.lines.length}. Give one of them.`);
    const find = (character: number): Position | undefined =>
      wordFrom(source, name ?? '', { line: line - 1, character }, line - 1);
    if (name) {
      const position = find(Math.max(0, (column ?? 0) - name.length)) ?? find(0);
      if (position) return { source, position };
      throw new ToolError(`"${name}" is not on line ${line} of ${source.name}. Check the line.`);
    }
    if (column && column > 0 && column <= text.length + 1)
      return { source, position: { line: line - 1, character: column - 1 } };
    throw new ToolError(`Line ${line} of ${source.name} has columns 1 to ${text.length + 1}. Give one of them.`);
  }
  if (!symbol || !name) throw new ToolError('Give path, line and column; or symbol, with its path if you know it.');

  const declared = source ? await symbolsIn(source, servers, context) : await symbolsLike(name, servers, context);
  const wanted = `.${symbol.replaceAll('::', '.')}`;
  const exact = declared.filter((one) => `.${one.fullName}`.endsWith(wanted));
  const targets = (exact.length > 0 ? exact : declared.filter((one) => one.name === name)).flatMap(
    ({ uri, at }: Declaration) => {
      const home = source ?? sourceIfReadable(pathOf(uri), context);
      return home ? [{ source: home, position: wordFrom(home, name, at) ?? at }] : [];
    },
  );
  if (targets.length > 1) {
    const places = targets.map(({ source: { name: file }, position }) => `${file}:${position.line + 1}`).sort();
    throw new ToolError(`"${symbol}" is declared at ${places.slice(0, MOST_CHOICES).join(', ')}. Add path and line.`);
  }
  const use = source && wordFrom(source, name, { line: 0, character: 0 });
  const target = targets[0] ?? (source && use && { source, position: use });
  if (!target)
    throw new ToolError(`No symbol "${symbol}" was found${source ? ` in ${source.name}` : ''}. Check it with grep.`);
  return target;
}
