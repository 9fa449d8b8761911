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
    const { allowed, reason = 'the user declined' } = await approve(description);
    if (!allowed) throw denial(description, reason.replace(/\.$/, ''));
  };
}

/** Whether an agent could run a command without asking. */
export async function mayRun(policy: Policy, command: string): Promise<boolean> {
  const { shellAction } = await import('./shell-action.ts');
  return decide(policy, shellAction(command)).decision === 'allow';
}
