import type { MessageMcpRequest, MessageMcpResponse } from '@agentclientprotocol/sdk/unstable';
import type { Content, ToolDeclaration } from '@errand/core';
import { blockOf } from './prompt.ts';

/** An MCP server that is reached through the ACP connection, so that no port is opened. */
export const LENT_SERVER = { type: 'acp', name: 'errand', serverId: 'errand' } as const;

export interface LentResult {
  content: Content[];
  isError: boolean;
}

const COMPLETE = { resultType: 'complete' } as const;
const UNCACHED = { ...COMPLETE, ttlMs: 0, cacheScope: 'private' } as const;

/** Claude Code would put a long result in a file of its own, which errand's tools can't read. */
const INLINE = { 'anthropic/maxResultSizeChars': 500_000 } as const;

/** Answers a request of MCP 2026-07-28, the one version that ACP carries. */
export async function serveTools(
  { method, params }: MessageMcpRequest,
  declarations: readonly ToolDeclaration[],
  run: (name: string, args: unknown) => Promise<LentResult>,
): Promise<MessageMcpResponse> {
  switch (method) {
    case 'server/discover':
      return { result: { ...UNCACHED, supportedVersions: ['2026-07-28'], capabilities: { tools: {} } } };
    case 'tools/list': {
      const tools = declarations.map(({ parameters, ...named }) => ({
        ...named,
        inputSchema: parameters,
        _meta: INLINE,
      }));
      return { result: { ...UNCACHED, tools } };
    }
    case 'tools/call': {
      const { content, isError } = await run(String(params?.name), params?.arguments ?? {});
      return { result: { ...COMPLETE, content: content.map(blockOf), isError } };
    }
    default:
      return { error: { code: -32601, message: 'Method not found' } };
  }
}
