import { CHANGING_TOOLS, parseRule, toolNamed } from '@errand/core';
import type { AgentFormat } from './formats.ts';
import { fold } from './keys.ts';

/** What an agent with no list gets, leaving out the tools that need a service. */
export const BASIC_TOOLS: readonly string[] = ['read', 'ls', 'glob', 'grep', ...CHANGING_TOOLS, 'bash'];

/** errand's tools, and the folded names that other programs give them. Core knows errand's own and LLxprt Code's. */
const TABLE: Readonly<Record<string, string>> = {
  read: 'readfile view notebookread fsread',
  ls: 'list listdir',
  glob: 'find filesearch findtestfiles',
  grep: 'grepsearch textsearch usages',
  'glob grep': 'search',
  'read glob grep': 'codebase',
  write: 'createfile create writetofile savefile',
  edit: 'multiedit patch editfile replaceinfile applydiff strreplace',
  'write edit': 'editfiles fswrite strreplaceeditor',
  bash:
    'execute powershell terminal terminalcommand runcommands runinterminal ' +
    'exec execcommand executecommand executebash shellcommand runterminalcmd launchprocess',
  fetch_url: 'fetch',
  'fetch_url web_search': 'web network internet',
  lsp_diagnostics: 'problems',
  task: 'agent customagent runsubagent',
};
const TOOLS: ReadonlyMap<string, readonly string[]> = new Map(
  Object.entries(TABLE).flatMap(([tools, names]) => names.split(' ').map((name) => [name, tools.split(' ')] as const)),
);
/** Copilot's own tool sets, which are written like MCP servers. */
const TOOL_SETS: readonly string[] = ['read', 'edit', 'search', 'execute', 'web', 'agent', 'vscode', 'runcommands'];

function mcpRule(server: string, tool: string): string[] {
  const rule = `mcp__${server.replace(/[^\w-]/g, '_')}${tool === '*' ? '' : `__${tool}`}`;
  return parseRule(rule) ? [rule] : [];
}

/** The tools that a name stands for; none if errand has nothing like it. */
export function toolsNamed(name: string, format: AgentFormat): readonly string[] {
  const [, set, member] = /^(.+)\/([^/]+)$/.exec(name) ?? [];
  if (set && member)
    return TOOL_SETS.includes(fold(set)) ? toolsNamed(member === '*' ? set : member, format) : mcpRule(set, member);
  if (name === 'mcp_*') return ['mcp__*'];
  const [, server, tool] = /^mcp_([^_]+)_(.+)$/.exec(name) ?? /^(?!mcp__)([\w-]+?)__(.+)$/.exec(name) ?? [];
  if (server && tool) return mcpRule(server, tool);
  if (format === 'copilot' && fold(name) === 'edit') return ['write', 'edit'];
  const own = toolNamed(name);
  return TOOLS.get(fold(name)) ?? (own ? [name.startsWith('mcp__') ? name : own] : []);
}

/** Whether a field such as `bash: false` switches a tool off, as when opencode's map has lost its indent. */
export function switchesOff(key: string, value: unknown): boolean {
  const actions = typeof value === 'object' && value !== null ? Object.values(value) : [value];
  const isOff = (action: unknown): boolean =>
    /^(false|no|off|none|deny|ask)$/i.test(typeof action === 'object' ? '' : String(action));
  return actions.some(isOff) && toolsNamed(key, 'claude').length > 0;
}

/** Other programs have no tools to delete or move, so a file that takes away a way to write never names them. */
export function withKin(tools: readonly string[]): string[] {
  return [...tools, ...(tools.some((tool) => tool === 'write' || tool === 'edit') ? ['delete', 'move'] : [])];
}

/** `Bash(git diff:*)` as `bash(git diff *)`. Undefined if errand can't hold that tool to the pattern. */
export function patternRule(name: string, tool: string, pattern: string): string | undefined {
  if (tool === 'bash' && pattern === '*') return tool;
  // In Claude Code, /src is in the project and //etc is absolute.
  const anchored = tool === 'bash' ? pattern : pattern.replace(/^\/\/?/, (start) => (start === '/' ? './' : '/'));
  const rule = parseRule(`${toolNamed(name) === tool ? name : tool}(${anchored})`);
  return rule?.pattern ? `${tool}(${rule.pattern})` : undefined;
}
