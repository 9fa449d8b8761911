import { type Permissions, requireToolNames, type ToolLimit, UsageError } from '@errand/core';
import { buildPolicy } from '@errand/tools';
import { refuseMisspeltBans } from '../task/access.ts';

/** Finds the stored rules that a task would refuse, and the grants that would give nothing. */
export async function checkRules(
  cwd: string,
  toolLimits: readonly ToolLimit[],
  granted: readonly Permissions[],
): Promise<string> {
  await refuseMisspeltBans(toolLimits, granted);
  for (const { source, allow = [] } of granted) {
    await requireToolNames(allow).catch((error: Error) => {
      throw new UsageError(`In ${source}: ${error.message}`);
    });
  }
  await buildPolicy({ cwd, granted, narrowing: [], toolLimits });
  return 'understood';
}
