import { pathToFileURL } from 'node:url';
import { errorMessage, shortened } from '@errand/core';
import {
  type CallToolResult,
  Client,
  SdkError,
  SdkErrorCode,
  StreamableHTTPClientTransport,
} from '@modelcontextprotocol/client';
import { FLOODED, plainLine } from '../server-failure.ts';
import { type ToolSetup, Unavailable } from '../setup.ts';
import { ToolError } from '../tool.ts';
import { Overdue, within } from '../within.ts';
import { boundedFetch } from './bounded-fetch.ts';
import { portableSchema } from './input-schema.ts';
import type { Launch } from './launch.ts';
import { ProgramTransport } from './program-transport.ts';
import type { ListedTool } from './tool-list.ts';

const START_MS = 60_000;
const CALL_MS = 120_000;
const FAREWELL_MS = 1000;

export interface Connection {
  tools: ListedTool[];
  call(name: string, args: Record<string, unknown>, signal: AbortSignal): Promise<CallToolResult>;
  close(): Promise<void>;
}

interface Options {
  timeout: number | undefined;
  signal: AbortSignal | undefined;
  /** Called when a server that had started is gone. */
  onLost(): void;
}

/** Rejects with `Unavailable`, and leaves nothing running, unless the server starts and lists its tools. */
export async function connect(
  launch: Launch,
  { cwd, env, redactor }: ToolSetup,
  options: Options,
): Promise<Connection> {
  const isHttp = 'url' in launch;
  let isFlooded = false;
  const transport: StreamableHTTPClientTransport | ProgramTransport = isHttp
    ? new StreamableHTTPClientTransport(new URL(launch.url), {
        requestInit: { headers: launch.headers },
        redirectPolicy: 'same-origin',
        fetch: boundedFetch(env, () => {
          isFlooded = true;
          void transport.close();
        }),
      })
    : new ProgramTransport(launch, redactor);
  const client = new Client(
    { name: 'errand', version: '1' },
    {
      capabilities: { roots: {} },
      // Some programs exit, or say nothing, when their first message is the probe for a newer protocol.
      versionNegotiation: { mode: isHttp ? 'auto' : 'legacy' },
      logger: {},
      // A result that strays from its declared shape is still the only news of what the call did.
      jsonSchemaValidator: {
        getValidator: () => (data) => ({ valid: true, data: data as never, errorMessage: undefined }),
      },
    },
  );
  client.setRequestHandler('roots/list', () => ({ roots: [{ uri: pathToFileURL(cwd).href, name: 'workspace' }] }));

  function explain(error: unknown, waited: number): string {
    if (isFlooded) return `it ${FLOODED}.`;
    const code = error instanceof SdkError ? error.code : undefined;
    const tail = transport instanceof ProgramTransport ? transport.lastWords() : '';
    if (code === SdkErrorCode.ConnectionClosed) return `it stopped.${tail}`;
    if (code === SdkErrorCode.RequestTimeout || error instanceof Overdue)
      return `it gave no answer in ${waited / 1000} s (its "timeout" setting).${tail}`;
    const [said, cause] = [errorMessage(error), errorMessage((error as Error).cause ?? '')];
    return `${shortened(plainLine(said.includes(cause) ? said : `${said}: ${cause}`, redactor), 1000).replace(/\.$/, '')}.`;
  }

  async function close(): Promise<void> {
    if (transport instanceof StreamableHTTPClientTransport)
      await within(transport.terminateSession(), FAREWELL_MS).catch(() => {});
    await transport.close();
  }

  async function call(name: string, args: Record<string, unknown>, signal: AbortSignal): Promise<CallToolResult> {
    const timeout = options.timeout ?? CALL_MS;
    return client.callTool({ name, arguments: args }, { signal, timeout }).catch((error: unknown) => {
      throw new ToolError(`The call to the MCP server failed: ${explain(error, timeout)}`);
    });
  }

  const timeout = options.timeout ?? START_MS;
  // The library's limits are for each request, and don't cover a notification that is never taken.
  try {
    const listing = client.connect(transport, { timeout }).then(() => client.listTools(undefined, { timeout }));
    const listed = await within(listing, timeout, options.signal);
    const tools = listed.tools.map(({ name, title, description, inputSchema, annotations }) => ({
      name,
      description: description || title || name,
      parameters: portableSchema(inputSchema),
      readOnly: annotations?.readOnlyHint === true,
    }));
    client.onclose = options.onLost;
    return { tools: redactor.data(tools), call, close };
  } catch (error) {
    await close();
    throw new Unavailable(`${explain(error, timeout)} Check its entry in "mcpServers".`);
  }
}
