import { isAcp, openModels, type Recorder, type ResolvedProfile, refuseAsModel, UsageError } from '@errand/core';
import {
  type Agent,
  type Executor,
  latestCompaction,
  loopExecutor,
  type OutputSchema,
  type StepEvent,
  withCompaction,
} from '@errand/runner';
import type { Demands } from '../acp/refusals.ts';
import { modelAccess } from '../session.ts';
import type { StepRequest } from './request.ts';
import type { Scene } from './scene.ts';
import type { Workbench } from './workbench.ts';

/** What does a step's thinking: errand's loop on a model, or another coding agent. */
export interface Engine {
  /** Whether it works with tools of its own, and gets none of errand's. */
  hasOwnTools: boolean;
  /** Whether it uses the tree only through the toolbox's calls, and so can begin before there is one. */
  canStartEarly: boolean;
  /** Refuses what it could not enforce. */
  check?(demands: Demands): void;
  executor(agent: Omit<Agent, 'model'>, step: Circumstances): Executor;
}

interface Circumstances {
  bench: Workbench;
  schema: OutputSchema | undefined;
  history: readonly StepEvent[];
}

export async function engineFor(
  scene: Scene,
  request: StepRequest,
  profile: ResolvedProfile,
  recorder: Recorder | undefined,
): Promise<Engine> {
  refuseStrangersRecording(request, profile);
  if (!isAcp(profile)) return loopEngine(scene, profile, recorder);
  if (request.isJob)
    throw new UsageError(
      `The profile "${profile.name}" starts another agent's program, which a job may not. Choose another.`,
    );
  if (recorder) refuseAsModel();
  return (await import('../acp/engine.ts')).acpEngine(scene, profile);
}

async function loopEngine(
  { session, redactor }: Scene,
  profile: ResolvedProfile,
  recorder: Recorder | undefined,
): Promise<Engine> {
  const newBalancer = await openModels(profile, modelAccess(session));
  recorder?.check(newBalancer());
  const threshold = profile.members[0].settings['compression-threshold'];
  return {
    hasOwnTools: false,
    canStartEarly: true,
    executor(agent, { history }) {
      const model = withCompaction(newBalancer(), { threshold, earlier: latestCompaction(history) });
      return loopExecutor({ ...agent, model: recorder?.wrap(model, (text) => redactor.text(text)) ?? model });
    },
  };
}

/** Scripted replies would let a checkout decide the result of its own review. */
function refuseStrangersRecording({ plan }: StepRequest, { members }: ResolvedProfile): void {
  if (!plan?.choosesModel || plan.isTrusted || !members.some(({ provider }) => provider.toLowerCase() === 'replay'))
    return;
  throw new UsageError(
    `${plan.name} comes from this project, so it can't choose a recording. Review it with /trust ${plan.name}`,
  );
}
