import { oneAtATime } from '@errand/core';
import type { Hover, Location, LocationLink } from 'vscode-languageserver-types';
import type { Sandbox } from '../sandbox/sandbox.ts';
import { type ToolGroup, type ToolSetup, Unavailable } from '../setup.ts';
import { defineTool, type Tool, type ToolContext, ToolError, type ToolResult } from '../tool.ts';
import { diagnosticsOf } from './diagnostics.ts';
import { listing } from './listing.ts';
import { type PositionArguments, targetOf } from './position.ts';
import { schemas } from './schemas.ts';
import { Servers } from './servers.ts';
import { readSource } from './source.ts';
import { symbolsIn, symbolsLike } from './symbols.ts';
import { validators } from './validators.ts';

const SEVERITIES: readonly string[] = ['error', 'warning', 'info', 'hint'];
const POSITION = 'Give symbol (and path), or path, line, column from 1.';

export async function openLsp(setup: ToolSetup, sandbox: Sandbox): Promise<ToolGroup> {
  const obstacle = await sandbox.obstacle();
  if (obstacle) throw new Unavailable(obstacle);
  const servers = new Servers(setup, sandbox);
  const { redactor } = setup;

  // Calls take turns, since one may restart a server or reopen a file that another is asking about.
  const inTurn = oneAtATime();
  function lspTool<Arguments>(tool: Omit<Tool<Arguments>, 'readOnly'>): Tool {
    const run = (args: Arguments, context: ToolContext): Promise<ToolResult> =>
      inTurn('lsp', async () => {
        context.signal.throwIfAborted();
        const result = await tool.run(args, context);
        const notes = [
          result.note,
          servers.isBusy && 'The language server is still at work, so this may be incomplete.',
        ];
        return { ...result, note: notes.filter(Boolean).join(' ') };
      });
    return defineTool({ ...tool, readOnly: true, run });
  }

  const atPosition = <Answer>(
    what: string,
    method: string,
    show: (answer: Answer | null, context: ToolContext) => ToolResult,
  ): Tool =>
    lspTool<PositionArguments>({
      description: `${what} ${POSITION}`,
      parameters: schemas.positionArgs,
      validate: validators.positionArgs,
      async run(args, context) {
        const { source, position } = await targetOf(args, servers, context);
        const { connection } = await servers.sessionFor(source, context);
        const more = method === 'references' && { context: { includeDeclaration: true } };
        const params = { textDocument: { uri: source.uri }, position, ...more };
        return show(await connection.ask<Answer>(`textDocument/${method}`, params, context.signal), context);
      },
    });

  function places(answer: Location | (Location | LocationLink)[] | null, context: ToolContext): ToolResult {
    const findings = [answer ?? []]
      .flat()
      .map((one) =>
        'uri' in one
          ? { uri: one.uri, at: one.range.start }
          : { uri: one.targetUri, at: one.targetSelectionRange.start },
      );
    return listing(findings, 'None found.', context, redactor);
  }

  function hover(answer: Hover | null): ToolResult {
    const parts = [answer?.contents ?? []].flat().map((part) => (typeof part === 'string' ? part : part.value));
    return { text: parts.join('\n\n').trim() || 'Nothing is known of this position.' };
  }

  const diagnostics = lspTool({
    description: "List a file's errors and warnings.",
    parameters: schemas.fileArgs,
    validate: validators.fileArgs,
    async run({ path }, context) {
      const source = readSource(path, context);
      const found = await diagnosticsOf(source, await servers.sessionFor(source, context), context.signal);
      const findings = found.map(({ range, severity = 1, code, message }) => {
        const said = typeof message === 'string' ? message : message.value;
        const label = `${SEVERITIES[severity - 1]}${code === undefined ? '' : ` ${code}`}: ${said.replace(/\s+/g, ' ')}`;
        return { uri: source.uri, at: range.start, label };
      });
      return listing(findings, 'No diagnostics.', context, redactor);
    },
  });

  const symbols = lspTool({
    description: "List a file's symbols, or search the project's by query.",
    parameters: schemas.symbolsArgs,
    validate: validators.symbolsArgs,
    async run({ path, query = '' }, context) {
      const source = path && path !== '.' ? readSource(path, context) : undefined;
      if (!source && !query) throw new ToolError("Give a file's path, or a query.");
      const found = source
        ? (await symbolsIn(source, servers, context)).filter(({ fullName }) =>
            fullName.toLowerCase().includes(query.toLowerCase()),
          )
        : await symbolsLike(query, servers, context);
      return listing(found, 'None found.', context, redactor);
    },
  });

  const tools = {
    lsp_definitions: atPosition('Find a definition.', 'definition', places),
    lsp_implementations: atPosition('Find implementations.', 'implementation', places),
    lsp_type_definitions: atPosition("Find a value's type's definition.", 'typeDefinition', places),
    lsp_references: atPosition('Find all uses.', 'references', places),
    lsp_diagnostics: diagnostics,
    lsp_hover: atPosition('Show type and docs.', 'hover', hover),
    lsp_symbols: symbols,
  };
  return { tools, start: (signal) => servers.tryEach(signal), close: () => inTurn('lsp', () => servers.close()) };
}
