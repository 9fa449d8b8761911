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
function toolsOf({ limits, mcpServers = [] }: Reach): Map<string, string[]> {
  const named = grantsOf([
    ...limits.flatMap(({ allowed = [] }) => allowed),
    ...mcpServers.map((name) => `mcp__${name}`),
  ]).map(({ tool }) => tool);
  const builtIn = toolsWithin(limits).filter((tool) => !needsNaming(tool) || named.includes(tool));
  const restrictionsOn = (tool: string): string[] =>
    limits.flatMap(({ allowed, disabled }) => {
      const only = grantsOf(allowed).filter((rule) => covers(rule, tool));
      const isPartial = only.length > 0 && only.every(({ pattern }) => pattern !== undefined);
      const barred = restrictionsOf(disabled).filter((rule) => covers(rule, tool));
      return [
        ...(isPartial ? [`only ${only.map(({ pattern }) => pattern).sort()}`] : []),
        ...barred.map(({ pattern }) => `not ${pattern}`),
      ];
    });
  return new Map(
    [...builtIn, ...named.filter((tool) => tool.startsWith('mcp__'))].map((tool) => [tool, restrictionsOn(tool)]),
  );
}

/** Saving over a name replaces it without a question, unless agents might be able to do more by it. */
export function wideningQuestions(what: string, before: Reach, after: Reach): string[] {
  if (JSON.stringify(before) === JSON.stringify(after)) return [];
  const had = toolsOf(before);
  const gained = [...toolsOf(after)]
    .filter(([tool, left]) => had.get(tool)?.some((old) => !left.includes(old)) ?? true)
    .map(([tool]) => tool);
  gained.push(...(after.powers ?? []).filter((power) => !before.powers?.includes(power)));
  const width = ({ mode = 'full' }: Reach): number => MODES.indexOf(mode);
  if (width(after) > width(before)) gained.push(`more than ${before.mode}`);
  return gained.length > 0 ? [`Saving over the ${what} gives it more tools (${gained.join(', ')}). Go on?`] : [];
}
