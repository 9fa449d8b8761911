import { UsageError } from '@errand/core';
import type { Executor, StepContext, StepSummary } from '@errand/runner';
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

type Loaded = Pick<typeof import('../isolation/index.ts'), 'branchTools' | 'withIsolation'> & { isolation: Isolation };

export function isIsolated({ role, isolated }: Subagent): boolean {
  return isolated === true || (role !== undefined && ROLES[role].isolation !== undefined);
}

const from = (isolation: Isolation, { copy }: Workplace): Isolation => ({
  ...isolation,
  source: copy ?? isolation.source,
});

/** A quick look, which spares most steps the loading of isolation. */
const mayFollowBranch = ({ needs }: StepSummary, { earlier }: StepContext): boolean =>
  needs.map((id) => earlier.record(id)).some(({ merge, status }) => merge !== null || status === 'skipped');

export async function copiesFor(
  scene: Scene,
  request: StepRequest,
  agent: Subagent,
  inPlace: ToolSetup,
): Promise<Copies> {
  const load = async (): Promise<Loaded> => {
    const { branchTools, isolationFor, withIsolation } = await import('../isolation/index.ts');
    const isolation = await isolationFor(scene, request, inPlace, agent.role && ROLES[agent.role]);
    return { branchTools, withIsolation, isolation };
  };
  const isAsked = request.isolated || request.base !== undefined || request.noMerge;
  const own = isAsked || isIsolated(agent) ? await load() : undefined;
  let loading = own && Promise.resolve(own);
  const loaded = (): Promise<Loaded> => {
    loading ??= load();
    return loading;
  };

  /** A step goes on where it began. */
  async function getsCopy(step: StepSummary, context: StepContext): Promise<boolean> {
    if (request.fork === undefined && !mayFollowBranch(step, context)) return false;
    const { merge, turns } = context.earlier.record(step.id);
    if (merge !== null || turns > 0) return merge !== null;
    const { needsCopy } = await import('../isolation/index.ts');
    return needsCopy(scene, request, step, context, async () => (await loaded()).isolation);
  }

  return {
    executorFrom: (source, executorAt) => async (step, conversation, context) => {
      await source.filled;
      if (!own && !(await getsCopy(step, context))) return executorAt(source)(step, conversation, context);
      const { withIsolation, isolation } = await loaded();
      return withIsolation(from(isolation, source), executorAt)(step, conversation, context);
    },
    async branchTools(place, setup, context) {
      const lead = await loaded().catch((error: unknown) => {
        if (!(error instanceof UsageError)) throw error;
      });
      return lead?.branchTools(from(lead.isolation, place), setup, context) ?? {};
    },
  };
}
