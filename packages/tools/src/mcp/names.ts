import { createHash } from 'node:crypto';

/** All four model protocols take names of up to 64 letters, digits, `_` and `-`. */
const LONGEST = 64;
const HASH = 8;

/** Leaves room for a tool's name, and keeps `__` as the mark of where that starts. */
export function isServerName(name: string): boolean {
  return name.length <= 40 && /^[A-Za-z\d-]+(_[A-Za-z\d-]+)*$/.test(name);
}

/** The model's name for each of a server's tools. It doesn't depend on their order, so that rules keep their meaning. */
export function toolNames(server: string, tools: readonly string[]): Map<string, string> {
  const legal = (tool: string): string => `mcp__${server}__${tool.replace(/[^\w-]/g, '_')}`;
  const claims = new Map<string, number>();
  for (const tool of new Set(tools)) claims.set(legal(tool), (claims.get(legal(tool)) ?? 0) + 1);
  return new Map(
    tools.map((tool) => {
      const name = legal(tool);
      if (name.length <= LONGEST && (claims.get(name) === 1 || /^[\w-]+$/.test(tool))) return [tool, name];
      const hash = createHash('sha256').update(JSON.stringify(tool)).digest('hex').slice(0, HASH);
      return [tool, `${name.slice(0, LONGEST - HASH - 1)}_${hash}`];
    }),
  );
}
