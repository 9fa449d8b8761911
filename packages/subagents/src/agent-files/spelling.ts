import { CHANGING_TOOLS, covers, grantsOf, parseRule, restrictionsOf } from '@errand/core';
import type { Subagent } from '../schemas.ts';
import type { ForeignFormat } from './formats.ts';

export type ListFormat = Exclude<ForeignFormat, 'codex'>;

/** Each format's tools, as NAME=NEEDS: those of errand that an agent must have for that one to be granted. */
const NAMES: Readonly<Record<ListFormat, string>> = {
  claude:
    'Read=read LS=ls Glob=glob Grep=grep Write=write Edit=edit Bash=bash WebFetch=fetch_url WebSearch=web_search LSP=lsp_*',
  gemini:
    'read_file=read list_directory=ls glob=glob grep_search=grep write_file=write replace=edit run_shell_command=bash ' +
    'web_fetch=fetch_url google_web_search=web_search',
  opencode:
    'read=read list=ls glob=glob grep=grep edit=write+edit bash=bash webfetch=fetch_url websearch=web_search lsp=lsp_*',
  copilot:
    'read=read search=glob+grep edit=write+edit execute=bash web=fetch_url+web_search web/fetch=fetch_url websearch=web_search ' +
    'search/listDirectory=ls search/fileSearch=glob search/textSearch=grep read/problems=lsp_diagnostics',
  gsd: 'read=read ls=ls find=glob grep=grep write=write edit=edit bash=bash',
};

export function namesOf(format: ListFormat): { name: string; needs: string[] }[] {
  return NAMES[format].split(' ').map((pair) => {
    const [name = '', ...needs] = pair.split(/[=+]/);
    return { name, needs };
  });
}

/** A rule as the format spells it, or nothing if it can't. */
export function spelt(rule: string, format: ListFormat): string[] {
  const { tool = '', pattern } = parseRule(rule) ?? {};
  if (tool.startsWith('mcp__')) {
    const [, server, member] = /^mcp__(.+?)__(.+)$/.exec(tool) ?? [];
    if (format === 'gemini') return [server ? `mcp_${server}_${member}` : `mcp_${tool.slice('mcp__'.length)}`];
    return format === 'claude' ? [rule] : format === 'copilot' && server ? [`${server}/${member}`] : [];
  }
  const name = namesOf(format).find(({ needs }) => needs.join() === tool)?.name;
  if (!name || pattern === undefined) return name ? [name] : [];
  if (format !== 'claude') return [];
  if (tool === 'bash') return [`Bash(${pattern.replace(/ \*$/, ':*')})`];
  return [`${name}(${tool === 'fetch_url' ? `domain:${pattern}` : pattern.replace(/^\//, '//')})`];
}

export function isGuarded({ permissions }: Subagent): boolean {
  return permissions === 'read-only' || permissions === 'ask';
}

/** For a format that lists only whole tools: one that is restricted in any way is left out. */
export function wholeTools(
  subagent: Subagent,
  allowed: readonly string[],
  format: ListFormat,
): { names: string[]; lost: string[] } {
  const denied = restrictionsOf(subagent.deny);
  const isDenied = (tool: string): boolean =>
    denied.some(
      (rule) =>
        covers(rule, tool) ||
        (rule.tool === 'write' && CHANGING_TOOLS.includes(tool)) ||
        (tool.endsWith('*') && rule.tool.startsWith(tool.slice(0, -1))),
    );
  const free = grantsOf(allowed)
    .filter(({ tool, pattern }) => pattern === undefined && !isDenied(tool))
    .filter(({ tool }) => !isGuarded(subagent) || /^(read|ls|glob|grep|lsp_.*)$/.test(tool));
  const has = (need: string): boolean => free.some(({ tool }) => tool === need);
  const kept = new Set<string>();
  const names = free.flatMap(({ tool, text }) => {
    if (kept.has(tool)) return [];
    const held = namesOf(format).find(({ needs }) => needs.includes(tool) && needs.every(has));
    const found = held ? [held.name] : spelt(text, format);
    if (found.length > 0) for (const need of held?.needs ?? [tool]) kept.add(need);
    return found;
  });
  const wasUsable = (tool: string): boolean => !denied.some((rule) => rule.tool === tool && !rule.pattern);
  const lost = grantsOf(allowed).filter(
    ({ tool, pattern }) => wasUsable(tool) && (pattern !== undefined || !kept.has(tool)),
  );
  // No format has these, with or without a restriction.
  return { names, lost: lost.map(({ text }) => text).filter((text) => text !== 'delete' && text !== 'move') };
}
