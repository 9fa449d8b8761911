import {
  covers,
  mcpServerOf,
  misspeltRestriction,
  nearest,
  restrictionsOf,
  type ToolRule,
  UsageError,
  unknownName,
} from '@errand/core';
import type { ToolSetup } from '@errand/tools';
import type { Access } from './access.ts';

/**
 * An MCP tool's name can be checked only once its server has listed them. `known` holds the tools of the servers that
 * were opened. Resolves to the names that a subagent, profile or plan lists in vain.
 */
export async function checkMcpNames(access: Access, known: readonly string[], setup: ToolSetup): Promise<string[]> {
  const servers = [...new Set(known.flatMap((tool) => mcpServerOf(tool) ?? []))];
  if (servers.length === 0) return [];
  const isAmiss = (rule: ToolRule): boolean =>
    servers.includes(mcpServerOf(rule.tool) ?? '') && !known.some((tool) => covers(rule, tool));

  const asked = access.asked.find(isAmiss);
  if (asked) throw new UsageError(`In --tools: ${await unknownName('tool', asked.tool, known)}`);

  const restrictions = [
    ...access.policy,
    ...access.limits.map(({ source, disabled }) => ({ source, deny: restrictionsOf(disabled) })),
  ];
  for (const { source, deny } of restrictions) {
    for (const rule of deny) {
      const meant = isAmiss(rule) && (await nearest(rule.tool, known, 2));
      if (meant) throw misspeltRestriction(rule.text, source, meant);
      // A rule may be meant for another project's server, or another version of this one.
      const server = mcpServerOf(rule.tool);
      if (isAmiss(rule) || (server !== undefined && !setup.services.mcpServers.has(server)))
        setup.warn(`"${rule.text}" (in ${source}) names no tool of your MCP servers, so it restricts nothing.`);
    }
  }
  return [...new Set(access.listed.filter(isAmiss).map(({ tool }) => tool))];
}
