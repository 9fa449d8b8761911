import {
  type Permissions,
  refuseMisspeltRestrictions,
  requireToolNames,
  type ToolLimit,
  UsageError,
} from '@errand/core';
import { buildPolicy } from '@errand/tools';

/** Finds the stored rules that a task would refuse, and the grants that would give nothing. */
export async function checkRules(
  cwd: string,
  toolLimits: readonly ToolLimit[],
  granted: readonly Permissions[],
): Promise<string> {
  for (const { source, disabled = [] } of toolLimits) await refuseMisspeltRestrictions(disabled, source);
  for (const { source, allow = [], deny = [] } of granted) {
    await refuseMisspeltRestrictions(deny, source);
    await requireToolNames(allow).catch((error: Error) => {
      throw new UsageError(`In ${source}: ${error.message}`);
    });
  }
  await buildPolicy({ cwd, granted, narrowing: [], toolLimits });
  return 'understood';
}
