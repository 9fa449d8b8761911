import { mcpServerOf } from '@errand/core';
import { edit, move, remove, write } from './files/change-tools.ts';
import { ls } from './files/ls.ts';
import { read } from './files/read.ts';
import { giveUp } from './give-up.ts';
import type { Sandbox } from './sandbox/sandbox.ts';
import { glob, grep } from './search/search-tools.ts';
import { type ToolGroup, type ToolSetup, Unavailable } from './setup.ts';
import { openBash } from './shell/bash.ts';

/** The group that a tool comes in: `files`, `lsp`, `mcp__SERVER`, or one of its own name. */
export function groupOf(tool: string): string {
  const server = mcpServerOf(tool);
  if (server !== undefined) return `mcp__${server}`;
  if (tool.startsWith('lsp_')) return 'lsp';
  return ['bash', 'fetch_url', 'web_search'].includes(tool) ? tool : 'files';
}

/** Each group's code is loaded only for a step that gets it. Rejects with `Unavailable` when it can't run here. */
export async function openGroup(group: string, setup: ToolSetup, sandbox: Sandbox): Promise<ToolGroup> {
  if (group === 'files') return { tools: { read, ls, glob, grep, write, edit, delete: remove, move, give_up: giveUp } };

  if (group === 'bash') return openBash(setup, sandbox);

  if (group === 'fetch_url') return (await import('./web/fetch-url.ts')).openFetchUrl(setup);

  if (group === 'web_search') return (await import('./web/web-search.ts')).openWebSearch(setup);

  if (group === 'lsp') return (await import('./lsp/group.ts')).openLsp(setup, sandbox);

  if (group.startsWith('mcp__')) return (await import('./mcp/group.ts')).openMcp(group.slice('mcp__'.length), setup);

  throw new Unavailable('this errand has no such tool.');
}
