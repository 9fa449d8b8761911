import {
  type Entry,
  isAcp,
  type Mode,
  type Model,
  openModels,
  type Recorder,
  type ResolvedProfile,
  refuseAsModel,
  UsageError,
  userLayer,
} from '@errand/core';
import {
  type Executor,
  latestCompaction,
  loopExecutor,
  nestingVariables,
  type OutputSchema,
  outerRun,
  type StepEvent,
  type StepSummary,
  systemPrompt,
  withCompaction,
  withResultChecks,
} from '@errand/runner';
import type { Subagent } from '@errand/subagents';
import { createToolbox, modeOf } from '@errand/tools';
import { findAgent, isAgentPath } from '../agent-files/find.ts';
import { modelAccess } from '../session.ts';
import { childMaker, leadOf, remembering, withVariables } from '../team/children.ts';
import { inRole } from '../team/role.ts';
import { addCompanyTools, advisorOf, companyToolNames, isWithheld, reachOf } from '../team/step-tools.ts';
import { capOf, contextFiles, teamOf } from '../team/team-settings.ts';
import { joinTree } from '../undo/join-tree.ts';
import { limitsFor, loopThresholdFor, profileFor } from './binding.ts';
import { copiesFor } from './copies.ts';
import type { StepRequest } from './request.ts';
import { checkOf, schemaOf } from './requirements.ts';
import type { Scene } from './scene.ts';
import { openWorkbench, type Workplace } from './workbench.ts';

/** A checked way to run steps. All the steps with the same subagent and options share one. */
export interface Kit {
  summary: Omit<StepSummary, 'id' | 'name' | 'task' | 'needs'>;
  /** Null for another coding agent that brings its own. */
  tools: string[] | null;
  permissions: Mode;
  schema: OutputSchema | undefined;
  /** The subagent's own limit, unless the task gives one. */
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
  const { session, cwd, store, settings, inForce, redactor } = scene;
  const team = await teamOf(inForce, request.team);
  const agent = inRole(found ?? (await agentFor(scene, request)), inForce, team);
  if (request.worker !== undefined) return (await import('../remote/remote-kit.ts')).remoteKit(scene, request, agent);
  const profile = await profileFor(store, agent, request, inForce);
  refuseStrangersRecording(request, profile);
  if (request.isJob && isAcp(profile))
    throw new UsageError(
      `The profile "${profile.name}" starts another agent's program, which a job may not. Choose another.`,
    );
  const acp = isAcp(profile) ? await (await import('../acp/engine.ts')).acpEngine(scene, profile) : undefined;
  const newBalancer = acp ? refuseAsModel : await openModels(profile, modelAccess(session));
  const threshold = profile.members[0].settings['compression-threshold'];
  const newModel = (history: readonly StepEvent[]): Model => {
    const model = withCompaction(newBalancer(), { threshold, earlier: latestCompaction(history) });
    return recorder?.wrap(model, (text) => redactor.text(text)) ?? model;
  };
  const limits = await limitsFor(agent, request, profile, settings);
  const schema = await schemaOf(request, agent);
  const open = (place: Workplace): ReturnType<typeof openWorkbench> =>
    openWorkbench(scene, request, agent, profile, place);

  const trial = await open({ cwd });
  await checkOf(request, trial).finally(trial.close);
  const customTools =
    session.customTools && (await (await import('../library/custom-tools.ts')).customToolsOf(session.customTools));
  const outer = outerRun(session.env);
  const depth = request.inherited?.depth ?? (outer ? outer.depth + 1 : 0);
  const caps = {
    maxDepth: Math.min(capOf(inForce, 'maxDepth'), outer?.maxDepth ?? Number.POSITIVE_INFINITY),
    maxChildren: capOf(inForce, 'maxChildren'),
  };
  const lead = depth < caps.maxDepth && !isWithheld(trial, 'task') ? await leadOf(scene, agent, request) : undefined;
  const { hasAdvisor = true, hasPeers = true } = request.inherited ?? {};
  const company = {
    lead,
    advisor: hasAdvisor ? await advisorOf(scene, agent, team, trial, limits.maxCost) : undefined,
    hasPeers: hasPeers && agent.trusted && agent.value.peers === true,
  };
  acp?.check({ access: trial.access, limits, company });
  const additions = [...(lead ? [lead.steering] : []), ...(await contextFiles(scene, agent.value.role))];
  const system = redactor.text(
    await systemPrompt(withVariables(agent.value.systemPrompt, request.variables), store, trial.dropped, additions),
  );
  const inherited = {
    depth: depth + 1,
    toolLimits: trial.access.limits,
    narrowing: trial.access.narrowing,
    limits,
    hasAdvisor: company.advisor !== undefined,
    hasPeers: company.hasPeers,
    profile: profile.name,
  };
  const childKit = remembering((child: StepRequest) =>
    kitFor(scene, child, recorder, lead?.child(child.agent)).catch((error: unknown) => {
      // The lead is told too, but only the user can mend it.
      if (error instanceof UsageError) store.warn(`The subagent "${child.agent}" can't run: ${error.message}`);
      throw error;
    }),
  );
  recorder?.check(newBalancer());

  const copies = await copiesFor(scene, request, agent.value, trial.setup);

  const executorAt =
    (place: Workplace): Executor =>
    async (step, conversation, context) => {
      const tree = place.cwd === cwd && !place.isThrowaway ? joinTree(scene, step, context) : undefined;
      const bench = await open({
        ...place,
        tree,
        variables: nestingVariables({ depth, ...caps, socket: context.socket }),
      });
      try {
        if (bench.tools.has('bash')) bench.sandbox.expectCommands();
        if (schema) bench.tools.set('submit', schema.tool);
        for (const [name, tool] of customTools?.(bench.setup.policy, context.approve) ?? [])
          bench.tools.set(name, tool);
        const branchTools = lead?.hasBranches && (await copies.branchTools(place, bench.setup, context));
        addCompanyTools(company, { scene, bench, system, step, conversation, context }, branchTools || {});
        const toolbox = createToolbox(bench.setup, bench.tools, bench.withheld);
        const parts = { system, toolbox, loopThreshold: loopThresholdFor(profile, settings) };
        const loop =
          acp?.executor(parts, bench, schema) ?? loopExecutor({ ...parts, model: newModel(context.history) });
        const checked = withResultChecks(loop, { schema, check: await checkOf(request, bench) });
        const work = (): ReturnType<Executor> => checked(step, conversation, context);
        return await (lead ? context.family.lead(childMaker(request, inherited, childKit, place), work) : work());
      } finally {
        tree?.leave();
        await bench.close();
      }
    };
  const [first] = profile.members;
  const backend = { profile: first.name, provider: first.provider, model: first.model };
  return {
    summary: {
      agent: agent.name,
      cwd,
      profile: profile.name,
      backend,
      ...limits,
      hasSchema: schema !== undefined,
      ...(company.hasPeers && { reach: reachOf(trial, lead) }),
    },
    tools: acp?.hasOwnTools
      ? null
      : [...trial.tools.keys(), ...(schema ? ['submit'] : []), ...companyToolNames(company, trial)],
    timeoutSeconds:
      request.timeout === undefined || request.caps?.includes('timeout') ? agent.value.timeoutSeconds : undefined,
    permissions: modeOf(trial.setup.policy),
    schema,
    executorFrom: (source) => copies.executorFrom(source, executorAt),
  };
}

async function agentFor(
  { store, session }: Scene,
  { agent, inlineAgent, agentScope = 'both', confirmProjectAgents, plan }: StepRequest,
): Promise<Entry<Subagent>> {
  const layer = userLayer(store.folders.config);
  if (inlineAgent) return { name: agent, value: inlineAgent, trusted: true, path: '', text: '', layer };
  // A stranger's plan must not send the user's own files to the model as prompts.
  const either = plan?.isTrusted === false && isAgentPath(agent) ? 'project' : undefined;
  if (either && agentScope === 'user') throw new UsageError(`${plan?.name} can name your agents, but not their files.`);
  const entry = await findAgent(store, agent, agentScope === 'both' ? either : agentScope);
  if (confirmProjectAgents && entry.layer.scope === 'project')
    await session.confirm(`Run the project's subagent "${entry.name}" (${entry.path})?`);
  return entry;
}

/** Scripted replies would let a checkout decide the result of its own review. */
function refuseStrangersRecording({ plan }: StepRequest, { members }: ResolvedProfile): void {
  if (!plan?.choosesModel || plan.isTrusted || !members.some(({ provider }) => provider.toLowerCase() === 'replay'))
    return;
  throw new UsageError(
    `${plan.name} comes from this project, so it can't choose a recording. Review it with /trust ${plan.name}`,
  );
}
