import type { DocumentSymbol, SymbolInformation } from 'vscode-languageserver-types';
import type { ToolContext } from '../tool.ts';
import type { Finding } from './listing.ts';
import type { Servers } from './servers.ts';
import type { Source } from './source.ts';

/** In the order of the protocol's numbers, from 1. */
const KINDS: readonly string[] =
  'file module namespace package class method property field constructor enum interface function variable constant string number boolean array object key null member struct event operator type-parameter'.split(
    ' ',
  );

export interface Declaration extends Finding {
  name: string;
  /** With the names of what it lies in, as in `Cart.total`. */
  fullName: string;
}

function flattened(
  symbols: readonly (DocumentSymbol | SymbolInformation)[] | null,
  uri: string,
  parent?: string,
): Declaration[] {
  return (symbols ?? []).flatMap((symbol) => {
    const { name, kind } = symbol;
    const container = 'location' in symbol ? symbol.containerName : parent;
    const fullName = container ? `${container}.${name}` : name;
    const own = { name, fullName, label: `${KINDS[kind - 1] ?? 'symbol'} ${fullName}` };
    return 'location' in symbol
      ? [{ ...own, uri: symbol.location.uri, at: symbol.location.range.start }]
      : [{ ...own, uri, at: symbol.selectionRange.start }, ...flattened(symbol.children ?? [], uri, fullName)];
  });
}

export async function symbolsIn(source: Source, servers: Servers, context: ToolContext): Promise<Declaration[]> {
  const { connection } = await servers.sessionFor(source, context);
  const { uri } = source;
  return flattened(await connection.ask('textDocument/documentSymbol', { textDocument: { uri } }, context.signal), uri);
}

export async function symbolsLike(query: string, servers: Servers, context: ToolContext): Promise<Declaration[]> {
  const found: Declaration[][] = [];
  for (const source of await servers.filesMentioning(query, context)) {
    const { connection } = await servers.sessionFor(source, context);
    found.push(flattened(await connection.ask('workspace/symbol', { query }, context.signal), source.uri));
  }
  return found.flat();
}
