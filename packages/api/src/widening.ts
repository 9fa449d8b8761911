import {
  covers,
  grantsOf,
  MODES,
  type Mode,
  needsNaming,
  restrictionsOf,
  type ToolLimit,
  toolsWithin,
} from '@errand/core';

export interface Reach {
  limits: readonly ToolLimit[];
  mode?: Mode | undefined;
  /** What else it can do, in words. */
  powers?: readonly string[];
  mcpServers?: readonly string[];
}

/** Each tool within reach, with the patterns that restrict it. */
function toolsOf({ limits, mcpServers = [] }: Reach): Map<string, Set<string>> {
  const rules = limits.map(({ allowed, disabled }) => ({ grants: grantsOf(allowed), bars: restrictionsOf(disabled) }));
  const servers = grantsOf(mcpServers.map((name) => `mcp__${name}`));
  const named = [...new Set([...rules.flatMap(({ grants }) => grants), ...servers].map(({ tool }) => tool))];
  const builtIn = toolsWithin(limits).filter((tool) => !needsNaming(tool) || named.includes(tool));
  const restrictionsOn = (tool: string): string[] =>
    rules.flatMap(({ grants, bars }) => {
      const only = grants.filter((rule) => covers(rule, tool));
      const isPartial = only.length > 0 && only.every(({ pattern }) => pattern !== undefined);
      return [
        ...(isPartial ? [`only ${only.map(({ pattern }) => pattern).sort()}`] : []),
        ...bars.filter((rule) => covers(rule, tool)).map(({ pattern }) => `not ${pattern}`),
      ];
    });
  const tools = [...builtIn, ...named.filter((tool) => tool.startsWith('mcp__'))];
  return new Map(tools.map((tool) => [tool, new Set(restrictionsOn(tool))]));
}

/** Saving over a name replaces it without a question, unless agents might be able to do more by it. */
export function wideningQuestions(what: string, before: Reach, after: Reach): string[] {
  if (JSON.stringify(before) === JSON.stringify(after)) return [];
  const had = toolsOf(before);
  const gained = [...toolsOf(after)]
    .filter(([tool, left]) => !had.has(tool) || [...(had.get(tool) ?? [])].some((old) => !left.has(old)))
    .map(([tool]) => tool);
  const powers = new Set(before.powers);
  gained.push(...(after.powers ?? []).filter((power) => !powers.has(power)));
  const width = ({ mode = 'full' }: Reach): number => MODES.indexOf(mode);
  if (width(after) > width(before)) gained.push(`more than ${before.mode}`);
  return gained.length > 0 ? [`Saving over the ${what} gives it more tools (${gained.join(', ')}). Go on?`] : [];
}
