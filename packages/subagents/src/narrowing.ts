import { covers, grantsOf, type ToolLimit } from '@errand/core';
import type { Subagent } from './schemas.ts';
import { subagentToolLimit } from './subagents.ts';

/** The rules that both lists allow. */
export function commonRules(first: readonly string[], second: readonly string[]): string[] {
  const within = (list: readonly string[], other: readonly string[]): string[] => {
    const [same, whole] = [new Set(other), grantsOf(other).filter(({ pattern }) => pattern === undefined)];
    return grantsOf(list)
      .filter(({ text, tool }) => same.has(text) || whole.some((rule) => covers(rule, tool)))
      .map(({ text }) => text);
  };
  return [...new Set([...within(first, second), ...within(second, first)])];
}

/** The subagent with further tool lists made its own, for where those lists can't follow it. */
export function withinLimits(subagent: Subagent, limits: readonly Pick<ToolLimit, 'allowed' | 'disabled'>[]): Subagent {
  let narrowed = subagent;
  for (const { allowed, disabled = [] } of limits) {
    const { mcpServers: _listedInTools, ...rest } = narrowed;
    const own = subagentToolLimit('', narrowed).allowed;
    if (allowed) narrowed = { ...rest, tools: own ? commonRules(own, allowed) : [...allowed] };
    if (disabled.length > 0) narrowed = { ...narrowed, deny: [...new Set([...(narrowed.deny ?? []), ...disabled])] };
  }
  return narrowed;
}
