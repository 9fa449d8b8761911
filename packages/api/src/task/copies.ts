import { UsageError } from '@errand/core';
import { type Executor, note, type StepContext } from '@errand/runner';
import { ROLES, type Subagent } from '@errand/subagents';
import type { Tool, ToolSetup } from '@errand/tools';
import type { Isolation } from '../isolation/isolation.ts';
import type { StepRequest } from './request.ts';
import type { Scene } from './scene.ts';
import type { Workplace } from './workbench.ts';

/** A kit's dealings with private copies. Their code loads only for a kit that has some. */
export interface Copies {
  executorFrom(source: Workplace, executorAt: (place: Workplace) => Executor): Executor;
  /** For a lead that works at `place`. Outside a repository there are none. */
  branchTools(place: Workplace, setup: ToolSetup, context: StepContext): Promise<Record<string, Tool>>;
}

export function isIsolated({ role, isolated }: Subagent): boolean {
  return isolated === true || (role !== undefined && ROLES[role].isolation !== undefined);
}

const from = (isolation: Isolation, { copy }: Workplace): Isolation => ({
  ...isolation,
  source: copy ?? isolation.source,
});

/** A step that works in place can't see what those it needs left on branches, and must not be taken to have judged it. */
const mindingBranches =
  (executor: Executor): Executor =>
  async (step, conversation, context) => {
    const isNew = context.history.length === 0 && conversation.messages.at(-1)?.role === 'user';
    const unseen = step.needs.filter((id) => isNew && context.earlier.record(id).merge?.status === 'kept');
    for (const id of unseen) {
      const fact = `The changes of the step "${id}" were left on a branch, and are not in this working tree.`;
      context.emit(note(fact));
      context.emit({ type: 'warning', message: `${fact} To give them to "${step.id}", isolate it too.` });
    }
    return executor(step, conversation, context);
  };

export async function copiesFor(
  scene: Scene,
  request: StepRequest,
  agent: Subagent,
  inPlace: ToolSetup,
): Promise<Copies> {
  const load = async () => {
    const { branchTools, isolationFor, withIsolation } = await import('../isolation/index.ts');
    const isolation = await isolationFor(scene, request, inPlace, agent.role && ROLES[agent.role]);
    return { branchTools, withIsolation, isolation };
  };
  const isAsked = request.isolated || request.base !== undefined || request.noMerge;
  const own = isAsked || isIsolated(agent) ? await load() : undefined;
  let asLead: Promise<typeof own> | undefined;
  return {
    executorFrom: (source, executorAt) =>
      own ? own.withIsolation(from(own.isolation, source), executorAt) : mindingBranches(executorAt(source)),
    async branchTools(place, setup, context) {
      asLead ??= Promise.resolve(own ?? load()).catch((error: unknown) => {
        if (error instanceof UsageError) return undefined;
        throw error;
      });
      const lead = await asLead;
      return lead?.branchTools(from(lead.isolation, place), setup, context) ?? {};
    },
  };
}
