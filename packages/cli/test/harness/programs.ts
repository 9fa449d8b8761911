import { join } from 'node:path';

/** Where bundle-programs.ts leaves each of the programs below, as one file. */
export const BUNDLED = join(import.meta.dirname, '../../../../.cache/test-programs');

export const ACP_AGENT = join(BUNDLED, 'acp-agent.mjs');
export const MCP_PROGRAM = join(BUNDLED, 'mcp-program.mjs');
export const FILESYSTEM_SERVER = join(BUNDLED, 'filesystem-server.mjs');
