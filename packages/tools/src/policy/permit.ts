import { Denial, type ToolContext } from '../tool.ts';
import type { CallContext } from '../toolbox.ts';
import { decide } from './decide.ts';
import type { Policy } from './policy.ts';

export function denial(description: string, reason: string): Denial {
  return new Denial(`Not allowed to ${description}: ${reason}.`);
}

/** Acts on the policy's verdicts. A description completes "Not allowed to ...", as in `run npm test`. */
export function permitter(policy: Policy, { approve }: Pick<CallContext, 'approve'>): ToolContext['permit'] {
  return async (action, description) => {
    const verdict = decide(policy, action);
    if (verdict.decision === 'allow') return;
    if (verdict.decision === 'deny') throw denial(description, verdict.reason);
    if (!approve)
      throw denial(
        description,
        'it needs approval, and there is no terminal to ask on (the user can add an --allow rule)',
      );
    if (!(await approve(description))) throw denial(description, 'the user declined');
  };
}
