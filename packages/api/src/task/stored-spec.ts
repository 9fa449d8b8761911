import { type Folders, isFields, UsageError } from '@errand/core';
import { storedPlan } from '@errand/runner';
import type { RunSpec } from './spec.ts';

const VERSION = 1;

function isWhole({ from, flags, steps, attachments, itemInputs }: RunSpec): boolean {
  return (
    typeof from === 'string' &&
    isFields(flags) &&
    [steps, attachments, itemInputs].every(Array.isArray) &&
    steps.every((step) => typeof step?.id === 'string' && typeof step.task === 'string' && Array.isArray(step.needs))
  );
}

/** What a stored run was made from. */
export function storedSpec(folders: Folders, runId: string): RunSpec {
  const spec = storedPlan<RunSpec>(folders, runId, (plan) => plan.version > VERSION || isWhole(plan));
  if (spec.version > VERSION)
    throw new UsageError(`The run ${runId} was started by a newer errand. Upgrade to resume it.`);
  return spec;
}
