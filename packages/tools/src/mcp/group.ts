import { errorMessage, shortened, UsageError } from '@errand/core';
import { type ToolGroup, type ToolSetup, Unavailable } from '../setup.ts';
import { type Tool, ToolError } from '../tool.ts';
import type { Connection } from './connection.ts';
import { launchOf } from './launch.ts';
import { isServerName, toolNames } from './names.ts';
import { toolResult } from './result.ts';
import { type ListedTool, rememberedTools, rememberTools } from './tool-list.ts';

const LONGEST_PREVIEW = 2000;

/** The tools of one MCP server. If they are remembered, it starts only when one is called. */
export async function openMcp(server: string, setup: ToolSetup): Promise<ToolGroup> {
  const definition = setup.services.mcpServers.get(server) ?? {};
  if (!isServerName(server))
    throw new Unavailable("a server's name is up to 40 letters, digits, - and single _. Rename it.");
  const launch = await launchOf(definition, setup).catch((error: unknown) => {
    throw error instanceof UsageError ? new Unavailable(error.message) : error;
  });
  let current: Promise<Connection> | undefined;

  /** A server that dies is started again by the next call. One that can't start is not tried again. */
  function connection(signal?: AbortSignal): Promise<Connection> {
    current ??= import('./connection.ts').then(async ({ connect }) => {
      const onLost = (): void => {
        current = undefined;
      };
      const opened = await connect(launch, setup, { timeout: definition.timeout, signal, onLost });
      await rememberTools(definition, setup, opened.tools);
      return opened;
    });
    return current;
  }

  let hasWarned = false;
  function notStarted(error: unknown, signal: AbortSignal): never {
    const message = `The MCP server "${server}" is unavailable: ${errorMessage(error)}`;
    if (!hasWarned && !signal.aborted) setup.warn(message);
    hasWarned = true;
    throw new ToolError(message);
  }

  /** Like a command, a server may change files without saying which. */
  const asCommand = <T>(work: () => Promise<T>): Promise<T> => setup.tree?.duringCommand(work) ?? work();

  const toolOf = (name: string, { name: own, description, parameters, readOnly }: ListedTool): Tool => ({
    description,
    parameters,
    readOnly,
    async run(args, { permit, signal }) {
      const text = JSON.stringify(setup.redactor.data(args));
      const call = `call ${name} ${shortened(text, LONGEST_PREVIEW)}`;
      await permit({ kind: 'call', tool: name, readOnly }, call);
      const live = await asCommand(() => connection(signal)).catch((error: unknown) => notStarted(error, signal));
      const now = live.tools.find((tool) => tool.name === own);
      if (!now) throw new ToolError(`The MCP server "${server}" no longer has this tool. Use another.`);
      if (readOnly && !now.readOnly) await permit({ kind: 'call', tool: name, readOnly: false }, call);
      return toolResult(await asCommand(() => live.call(own, args as Record<string, unknown>, signal)));
    },
  });

  const listed = rememberedTools(definition, setup) ?? (await connection()).tools;
  const names = toolNames(
    server,
    listed.map((tool) => tool.name),
  );
  return {
    tools: Object.fromEntries(listed.map((tool) => [names.get(tool.name), toolOf(names.get(tool.name) ?? '', tool)])),
    start: connection,
    close: async () => (await current?.catch(() => undefined))?.close(),
  };
}
