import { type Entry, type Mode, type Recorder, UsageError } from '@errand/core';
import { type Executor, type OutputSchema, type StepSummary, systemPrompt } from '@errand/runner';
import type { Subagent } from '@errand/subagents';
import { modeOf } from '@errand/tools';
import { childMaker, remembering, withVariables } from '../team/children.ts';
import { type Company, companyFor } from '../team/company.ts';
import { inRole } from '../team/role.ts';
import { companyToolNames, reachOf } from '../team/step-tools.ts';
import { contextFiles, teamOf } from '../team/team-settings.ts';
import { agentFor } from './agent.ts';
import { copiesFor } from './copies.ts';
import { engineFor } from './engine.ts';
import { limitsFor, loopThresholdFor, timeLimitFor } from './limits.ts';
import { profileFor } from './profile.ts';
import type { Inheritance, StepRequest } from './request.ts';
import { checkOf, schemaOf } from './requirements.ts';
import type { Scene } from './scene.ts';
import { type Outfit, stepExecutor } from './step-executor.ts';
import { openWorkbench, type Workbench, type Workplace } from './workbench.ts';

/** A checked way to run steps. All the steps with the same subagent and options share one. */
export interface Kit {
  summary: Omit<StepSummary, 'id' | 'name' | 'task' | 'needs'>;
  /** Null for another coding agent that brings its own. */
  tools: string[] | null;
  permissions: Mode;
  schema: OutputSchema | undefined;
  timeoutSeconds: number | undefined;
  /** Checks what may change from one moment to the next, such as whether a worker is online. Resolves to those that are. */
  checkReady?(): Promise<readonly { name: string; concurrency: number }[]>;
  /** For a step whose tree is this one: the caller's, or for a child, its parent's. */
  executorFrom(source: Workplace): Executor;
}

/** Makes every check that needs no model. A child's subagent has been `found` by its lead. */
export async function kitFor(
  scene: Scene,
  request: StepRequest,
  recorder?: Recorder,
  found?: Entry<Subagent>,
): Promise<Kit> {
  const { session, cwd, store, settings, inForce } = scene;
  const team = await teamOf(inForce, request.team);
  const agent = inRole(found ?? (await agentFor(scene, request)), inForce, team);
  if (request.worker !== undefined) return (await import('../remote/remote-kit.ts')).remoteKit(scene, request, agent);
  const profile = await profileFor(store, agent, request, inForce);
  const engine = await engineFor(scene, request, profile, recorder);
  const limits = await limitsFor(agent, request, profile, settings);
  const schema = await schemaOf(request, agent);

  // Each step opens its own, later. This one finds what would fail then, while no model has been called.
  const open: Outfit['open'] = (place) => openWorkbench(scene, request, agent, profile, place);
  const trial = await open({ cwd });
  const check = await checkOf(request, trial).finally(trial.close);
  const company = await companyFor(scene, request, { agent, team, bench: trial, maxCost: limits.maxCost });
  engine.check?.({ access: trial.access, limits, company });

  const outfit: Outfit = {
    engine,
    system: await systemFor(scene, request, agent.value, company, trial),
    loopThreshold: loopThresholdFor(profile, settings),
    schema,
    check,
    customTools:
      session.customTools && (await (await import('../library/custom-tools.ts')).customToolsOf(session.customTools)),
    company,
    copies: await copiesFor(scene, request, agent.value, trial.setup),
    trial,
    open,
    childrenAt: childrenOf(scene, request, recorder, company, inheritanceOf(trial, company, limits, profile.name)),
  };
  const [first] = profile.members;
  return {
    summary: {
      agent: agent.name,
      cwd,
      profile: profile.name,
      backend: { profile: first.name, provider: first.provider, model: first.model },
      ...limits,
      hasSchema: schema !== undefined,
      ...(company.hasPeers && { reach: reachOf(trial, company.lead) }),
    },
    tools: engine.hasOwnTools
      ? null
      : [...trial.tools.keys(), ...(schema ? ['submit'] : []), ...companyToolNames(company, trial)],
    timeoutSeconds: timeLimitFor(agent, request),
    permissions: modeOf(trial.setup.policy),
    schema,
    executorFrom: (source) => outfit.copies.executorFrom(source, (place) => stepExecutor(scene, outfit, place)),
  };
}

async function systemFor(
  scene: Scene,
  { variables }: StepRequest,
  agent: Subagent,
  { lead }: Company,
  { dropped }: Workbench,
): Promise<string> {
  const prompt = withVariables(agent.systemPrompt, variables);
  const additions = [...(lead ? [lead.steering] : []), ...(await contextFiles(scene, agent.role))];
  return scene.redactor.text(await systemPrompt(prompt, scene.store, dropped, additions));
}

function inheritanceOf(
  { access }: Workbench,
  { nesting, advisor, hasPeers }: Company,
  limits: Inheritance['limits'],
  profile: string,
): Inheritance {
  const { limits: toolLimits, narrowing, inLists } = access;
  const hasAdvisor = advisor !== undefined;
  return { depth: nesting.depth + 1, toolLimits, narrowing, inLists, limits, hasAdvisor, hasPeers, profile };
}

/** The children of all a kit's steps share their kits too. */
function childrenOf(
  scene: Scene,
  request: StepRequest,
  recorder: Recorder | undefined,
  { lead }: Company,
  inherited: Inheritance,
): Outfit['childrenAt'] {
  const childKit = remembering((child: StepRequest) =>
    kitFor(scene, child, recorder, lead?.child(child.agent)).catch((error: unknown) => {
      // The lead is told too, but only the user can mend it.
      if (error instanceof UsageError) scene.store.warn(`The subagent "${child.agent}" can't run: ${error.message}`);
      throw error;
    }),
  );
  return (place) => childMaker(request, inherited, childKit, place);
}
