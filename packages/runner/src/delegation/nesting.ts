import { asFields, type Environment, jsonOrNothing, UsageError } from '@errand/core';
import { ask } from '../control/client.ts';

/** Set for an agent's commands, so that an errand started by one counts as that agent's child. */
const PARENT = 'ERRAND_PARENT';

export interface Nesting {
  depth: number;
  maxDepth: number;
  maxChildren: number;
  socket: string;
}

export function nestingVariables(nesting: Nesting): Record<string, string> {
  return { [PARENT]: JSON.stringify(nesting) };
}

export function outerRun(env: Environment): Nesting | undefined {
  if (!env[PARENT]) return undefined;
  const nesting = asFields(jsonOrNothing(env[PARENT])) as Partial<Nesting>;
  const { depth, maxDepth, maxChildren, socket } = nesting;
  if ([depth, maxDepth, maxChildren].every(Number.isInteger) && typeof socket === 'string') return nesting as Nesting;
  throw new UsageError(`${PARENT} is set by errand for an agent's commands, and has been altered. Unset it.`);
}

/** Counts a run's steps against the limits of the run whose agent started it. */
export async function joinOuterRun({ depth, maxDepth, maxChildren, socket }: Nesting, steps: number): Promise<void> {
  if (depth >= maxDepth)
    throw new UsageError(
      `An agent started this errand, and agents may nest only ${maxDepth} deep. The user can raise maxDepth.`,
    );
  const answer = await ask(socket, { type: 'claim', count: steps, most: maxChildren });
  if (!answer)
    throw new UsageError(
      "An agent started this errand from its sandbox, where it can't be counted against its run's limits. Let it delegate with the task tool.",
    );
}
