import type { ResolvedProfile } from '../profiles/resolved.ts';
import { UsageError } from '../usage-error.ts';

/** The provider of a profile that runs its steps on another coding agent. */
export const ACP = 'acp';

export function isAcp({ members: [{ provider, isBalanced }] }: ResolvedProfile): boolean {
  return provider.toLowerCase() === ACP && !isBalanced;
}

export function refuseAsModel(): never {
  throw new UsageError(
    "An acp profile runs another agent and is not a model, so it can't serve a load balancer, auto mode, the advisor, a list of models or --record. Use a model profile.",
  );
}
