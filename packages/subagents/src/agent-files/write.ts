import { CHANGING_TOOLS, covers, grantsOf, parseRule, restrictionsOf, toJson, UsageError } from '@errand/core';
import type { Subagent } from '../schemas.ts';
import { subagentToolLimit } from '../subagents.ts';
import type { AgentFormat, ForeignFormat } from './formats.ts';
import { BASIC_TOOLS } from './tool-table.ts';

export interface Written {
  text: string;
  /** The tools that were given up because the format can't hold their restrictions. */
  lost: string[];
}

type Fields = Record<string, unknown>;
type ListFormat = Exclude<ForeignFormat, 'codex'>;

/** Each format's tools, with those of errand that an agent must have for one to be granted. */
const NAMES: Readonly<Record<ListFormat, Readonly<Record<string, string>>>> = {
  claude: {
    Read: 'read',
    LS: 'ls',
    Glob: 'glob',
    Grep: 'grep',
    Write: 'write',
    Edit: 'edit',
    Bash: 'bash',
    WebFetch: 'fetch_url',
    WebSearch: 'web_search',
    LSP: 'lsp_*',
  },
  gemini: {
    read_file: 'read',
    list_directory: 'ls',
    glob: 'glob',
    grep_search: 'grep',
    write_file: 'write',
    replace: 'edit',
    run_shell_command: 'bash',
    web_fetch: 'fetch_url',
    google_web_search: 'web_search',
  },
  opencode: {
    read: 'read',
    list: 'ls',
    glob: 'glob',
    grep: 'grep',
    edit: 'write edit',
    bash: 'bash',
    webfetch: 'fetch_url',
    websearch: 'web_search',
    lsp: 'lsp_*',
  },
  copilot: { read: 'read', search: 'glob grep', edit: 'write edit', execute: 'bash', web: 'fetch_url web_search' },
  gsd: { read: 'read', ls: 'ls', find: 'glob', grep: 'grep', write: 'write', edit: 'edit', bash: 'bash' },
};

/** The limits that each format can hold, besides tools. */
const LIMITS: Readonly<Record<ForeignFormat, Partial<Record<keyof Subagent, string>>>> = {
  claude: { maxTurns: 'maxTurns', isolated: 'isolation' },
  codex: {},
  gemini: { maxTurns: 'max_turns', timeoutSeconds: 'timeout_mins' },
  opencode: { maxTurns: 'steps' },
  copilot: {},
  gsd: {},
};

/** The model names that mean something to each tool. */
const MODELS: Readonly<Record<ForeignFormat, RegExp>> = {
  claude: /^(sonnet|opus|haiku|fable|claude-.*)$/,
  codex: /^(gpt-|o\d)/,
  gemini: /^(gemini-.*|auto|pro|flash(-lite)?)$/,
  opencode: /\//,
  copilot: /^[A-Z]|-/,
  gsd: /^\S+$/,
};

function cannotHold(format: AgentFormat, what: string): UsageError {
  return new UsageError(
    `The ${format} format can't hold ${what}, so the agent could do more there. Use another --format.`,
  );
}

function limitsOf(subagent: Subagent, format: ForeignFormat): Fields {
  const fields: Fields = {};
  for (const key of ['maxTurns', 'maxTokens', 'maxCost', 'timeoutSeconds', 'isolated', 'role'] as const) {
    const [value, name] = [subagent[key], LIMITS[format][key]];
    if (!value || value === -1) continue;
    if (!name) throw cannotHold(format, `"${key}"`);
    fields[name] = key === 'isolated' ? 'worktree' : key === 'timeoutSeconds' ? Number(value) / 60 : value;
  }
  return fields;
}

/** A rule as the format spells it, or nothing if it can't. */
function spelt(rule: string, format: ListFormat): string[] {
  const { tool = '', pattern } = parseRule(rule) ?? {};
  const [, server, member = ''] = /^mcp__(.+?)__(.+)$/.exec(tool) ?? [];
  if (server) {
    const names: Partial<Record<ListFormat, string>> = {
      claude: rule,
      gemini: `mcp_${server}_${member}`,
      copilot: `${server}/${member}`,
    };
    return [names[format] ?? []].flat();
  }
  const name = Object.keys(NAMES[format]).find((key) => NAMES[format][key] === tool);
  if (!name || pattern === undefined) return name ? [name] : [];
  if (format !== 'claude') return [];
  if (tool === 'bash') return [`Bash(${pattern.replace(/ \*$/, ':*')})`];
  return [`${name}(${tool === 'fetch_url' ? `domain:${pattern}` : pattern.replace(/^\//, '//')})`];
}

/** For a format with only a list of whole tools: a tool that is restricted in any way is left out. */
function wholeTools(
  subagent: Subagent,
  allowed: readonly string[],
  format: ListFormat,
): { names: string[]; lost: string[] } {
  const denied = restrictionsOf(subagent.deny);
  const isGuarded = subagent.permissions === 'read-only' || subagent.permissions === 'ask';
  const isFree = (tool: string): boolean =>
    !denied.some(
      (rule) =>
        covers(rule, tool) ||
        (rule.tool === 'write' && CHANGING_TOOLS.includes(tool)) ||
        (tool.endsWith('*') && rule.tool.startsWith(tool.slice(0, -1))),
    ) &&
    (!isGuarded || ['read', 'ls', 'glob', 'grep', 'lsp_*'].includes(tool));
  const free = grantsOf(allowed).filter(({ tool, pattern }) => pattern === undefined && isFree(tool));
  const held = Object.entries(NAMES[format]).filter(([, needs]) =>
    needs.split(' ').every((need) => free.some(({ tool }) => tool === need)),
  );
  const servers = free.filter(({ tool, text }) => tool.startsWith('mcp__') && spelt(text, format).length > 0);
  const kept = [...held.flatMap(([, needs]) => needs.split(' ')), ...servers.map(({ tool }) => tool)];
  return {
    names: [...held.map(([name]) => name), ...servers.flatMap(({ text }) => spelt(text, format))],
    lost: grantsOf(allowed)
      .filter(({ tool, pattern }) => pattern !== undefined || !kept.includes(tool))
      .map(({ text }) => text),
  };
}

function accessOf(subagent: Subagent, format: ForeignFormat): { fields: Fields; lost: string[] } {
  const { permissions, deny = [] } = subagent;
  const listed = subagentToolLimit('', subagent).allowed;
  const delegates = [subagent.subagents ?? []].flat();
  if (format === 'codex') {
    const has = (tool: string): boolean =>
      !listed || grantsOf(listed).some((rule) => rule.tool === tool && !rule.pattern);
    if (!has('bash') || deny.some((rule) => rule !== 'web_search'))
      throw cannotHold(format, 'a limit on commands or paths');
    const canWrite = has('write') && has('edit') && permissions !== 'read-only' && permissions !== 'ask';
    const searches = has('web_search') && deny.length === 0;
    const fields = {
      sandbox_mode: canWrite ? 'workspace-write' : 'read-only',
      ...(!searches && { web_search: 'disabled' }),
    };
    return { fields, lost: canWrite || permissions === 'read-only' ? [] : ['write', 'edit'].filter(has) };
  }
  const allowed = listed ?? [...BASIC_TOOLS, ...(subagent.mcpServers ?? []).map((server) => `mcp__${server}`)];
  const isOpen = !listed && !subagent.mcpServers && delegates.length === 0;
  const denied = restrictionsOf(deny).flatMap(({ text, tool, pattern }) => {
    if (tool === 'delete' || tool === 'move') return [];
    const rule = pattern === undefined ? (tool.startsWith('mcp__') ? text : tool) : `${tool}(${pattern})`;
    // Claude Code's path rules are on Edit, and errand's deny of write covers edits.
    return tool === 'write' ? [rule, rule.replace('write', 'edit')] : [rule];
  });
  if (format === 'claude') {
    const agent = delegates.includes('*') ? 'Agent' : `Agent(${delegates.join(', ')})`;
    const tools = [...allowed.flatMap((rule) => spelt(rule, format)), ...(delegates.length > 0 ? [agent] : [])];
    const disallowed = [...new Set(denied.flatMap((rule) => spelt(rule, format)))];
    const fields = {
      tools: isOpen ? undefined : tools.join(', ') || [],
      disallowedTools: disallowed.join(', ') || undefined,
      permissionMode:
        permissions && { 'read-only': 'plan', ask: 'dontAsk', workspace: 'acceptEdits', full: undefined }[permissions],
    };
    return { fields, lost: (listed ?? []).filter((rule) => spelt(rule, format).length === 0) };
  }
  if (isOpen && deny.length === 0 && permissions !== 'read-only' && permissions !== 'ask')
    return { fields: {}, lost: [] };
  const { names, lost } = wholeTools(subagent, allowed, format);
  if (format === 'gsd' && names.length === 0) throw cannotHold(format, 'an empty tool list');
  if (format === 'opencode') {
    const allowing = (keys: string[]): Fields => ({
      '*': 'deny',
      ...Object.fromEntries(keys.map((key) => [key, 'allow'])),
    });
    return {
      fields: { permission: { ...allowing(names), ...(delegates.length > 0 && { task: allowing(delegates) }) } },
      lost,
    };
  }
  const delegation = format === 'copilot' && delegates.includes('*') ? ['agent'] : [];
  return { fields: { tools: format === 'gsd' ? names.join(', ') : [...names, ...delegation] }, lost };
}

/** Writes a subagent for another tool. Where the format can't hold a restriction, it narrows or refuses. */
export async function writeAgentFile(name: string, subagent: Subagent, format: AgentFormat): Promise<Written> {
  if (format === 'errand') return { text: toJson({ ...subagent, name }), lost: [] };
  const { model, systemPrompt, description } = subagent;
  const { fields: access, lost } = accessOf(subagent, format);
  const fields = {
    name,
    description: description || name,
    ...(format === 'opencode' && { mode: 'subagent' }),
    ...(model && MODELS[format].test(model) && { model }),
    ...access,
    ...limitsOf(subagent, format),
  };
  if (format === 'codex')
    return { text: (await import('smol-toml')).stringify({ ...fields, developer_instructions: systemPrompt }), lost };
  const { stringify } = await import('yaml');
  return { text: `---\n${stringify(fields, { lineWidth: 0 })}---\n\n${systemPrompt.trim()}\n`, lost };
}
