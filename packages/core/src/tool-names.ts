import { nearest, unknownName } from './nearest.ts';
import { UsageError } from './usage-error.ts';

/** Each tool, with the names that LLxprt Code gives to the same ability. */
const ALIASES = {
  read: ['read_file', 'read_line_range', 'read_many_files', 'ast_read_file'],
  ls: ['list_directory'],
  glob: [],
  grep: ['search_file_content', 'ripgrep', 'ast_grep'],
  write: ['write_file'],
  edit: ['replace', 'insert_at_line', 'delete_line_range', 'apply_patch', 'ast_edit'],
  delete: [],
  move: [],
  bash: ['run_shell_command', 'shell'],
  fetch_url: ['direct_web_fetch', 'web_fetch'],
  web_search: ['exa_web_search', 'google_web_search'],
  lsp_definitions: [],
  lsp_implementations: [],
  lsp_type_definitions: [],
  lsp_references: [],
  lsp_diagnostics: [],
  lsp_hover: [],
  lsp_symbols: [],
  give_up: [],
} as const satisfies Record<string, readonly string[]>;

export type ToolName = keyof typeof ALIASES;

export const TOOL_NAMES = Object.keys(ALIASES) as ToolName[];
export const LSP_TOOLS: readonly string[] = TOOL_NAMES.filter((name) => name.startsWith('lsp_'));
export const READING_TOOLS: readonly string[] = ['read', 'ls', 'glob', 'grep', ...LSP_TOOLS];
export const CHANGING_TOOLS: readonly string[] = ['write', 'edit', 'delete', 'move'];
/** The tools that come from a step's place in its run, and not from a tool list, though one can withhold them. */
const STEP_TOOLS: readonly string[] = [
  'task',
  'follow_up',
  'child_diff',
  'child_apply',
  'advisor',
  'list_agents',
  'message_agent',
  'submit',
];
const WITH_PATTERNS: readonly string[] = [...READING_TOOLS, ...CHANGING_TOOLS, 'bash', 'fetch_url'];

/** An entry of a tool list, or a permission rule: `read`, `bash(git diff *)`, `lsp_*`, `mcp__github`. */
export interface ToolRule {
  text: string;
  /** A tool's name, or a start of names followed by `*`. */
  tool: string;
  pattern: string | undefined;
}

// Folding makes class names (ReadFileTool) equal to tool names (read_file).
const fold = (name: string): string => name.toLowerCase().replace(/[\s_-]|tool$/g, '');

const BY_FOLDED_NAME: ReadonlyMap<string, string> = new Map([
  ...TOOL_NAMES.flatMap((tool) => [tool, ...ALIASES[tool]].map((name) => [fold(name), tool] as const)),
  ...STEP_TOOLS.map((tool) => [fold(tool), tool] as const),
  ['lsp', 'lsp_*'],
  ['lsp*', 'lsp_*'],
]);

export function toolNamed(name: string): string | undefined {
  if (!/^mcp__[\w-]+\*?$|^mcp__\*$/.test(name)) return BY_FOLDED_NAME.get(fold(name));
  // A server's name alone stands for all its tools.
  return /^mcp__.+__|\*$/.test(name) ? name : `${name}__*`;
}

export function mcpServerOf(tool: string): string | undefined {
  return /^mcp__(.+?)__/.exec(tool)?.[1];
}

/** Undefined when the rule isn't understood. */
export function parseRule(text: string): ToolRule | undefined {
  const [, name = '', inner] = /^([^(]*)(?:\((.+)\))?$/s.exec(text.trim()) ?? [];
  const tool = toolNamed(name.trim());
  if (!tool || (inner !== undefined && !WITH_PATTERNS.includes(tool))) return undefined;
  if (tool !== 'bash' || inner === undefined) return { text, tool, pattern: inner?.trim().replace(/^domain:/, '') };
  // LLxprt Code's ShellTool(git) and Claude Code's Bash(git:*) both mean any command that starts so.
  const start = fold(name) === 'bash' ? /^(.*):\*$/s.exec(inner)?.[1] : inner.replace(/ \*$/, '');
  return { text, tool, pattern: (start === undefined ? inner : `${start} *`).trim() };
}

/** A restriction that isn't understood, such as `bash(rm`, takes the whole tool rather than nothing. */
export function parseRestriction(text: string): ToolRule | undefined {
  return parseRule(text) ?? parseRule(text.replace(/\(.*$/s, ''));
}

/** For rules that the user has just typed, where one that isn't understood is a slip. */
export async function requireToolNames(rules: readonly string[]): Promise<void> {
  const bad = rules.find((rule) => !parseRule(rule));
  if (bad === undefined) return;
  if (!parseRestriction(bad)) throw new UsageError(await unknownName('tool', bad.replace(/\(.*$/s, ''), TOOL_NAMES));
  throw new UsageError(
    `"${bad}" is not a rule. Write one as bash(git diff *), write(docs/**) or fetch_url(example.com).`,
  );
}

/** Whether a rule speaks of a tool. With a path, `read` stands for all that reads and `write` for all that changes. */
export function covers({ tool, pattern }: ToolRule, name: string): boolean {
  if (tool.endsWith('*')) return name.startsWith(tool.slice(0, -1));
  if (pattern !== undefined && tool === 'read') return READING_TOOLS.includes(name);
  if (pattern !== undefined && (tool === 'write' || tool === 'edit')) return CHANGING_TOOLS.includes(name);
  return tool === name;
}

/** These can carry data out, so an agent gets one only when a list or a rule names it. */
export function needsNaming(tool: string): boolean {
  return tool === 'fetch_url' || tool.startsWith('mcp__');
}

/** A stored restriction may name another program's tool. But one that is nearly ours would silently restrict nothing. */
export async function refuseMisspeltRestrictions(rules: readonly string[], source: string): Promise<void> {
  for (const rule of rules.filter((text) => !parseRestriction(text))) {
    const meant = rule.startsWith('mcp__') ? rule.replace(/[^\w-]/g, '_') : await nearestTool(rule);
    if (meant) throw misspeltRestriction(rule, source, meant);
  }
}

export function misspeltRestriction(rule: string, source: string, meant: string): UsageError {
  return new UsageError(
    `"${rule}" (in ${source}) names no tool, so it would restrict nothing. Did you mean "${meant}"?`,
  );
}

async function nearestTool(rule: string): Promise<string | undefined> {
  const known = TOOL_NAMES.flatMap((tool) => [tool, ...ALIASES[tool]]);
  const guesses = await Promise.all(
    rule
      .split(/[\s,;(]+/)
      .filter(Boolean)
      .map((word) => nearest(word, known, 2)),
  );
  return guesses.find(Boolean);
}
