import { type Entry, type ResolvedProfile, UsageError } from '@errand/core';
import {
  ableWorkers,
  NAME_PATTERN,
  type Need,
  onlineWorkers,
  remoteExecutor,
  type Terms,
  withLink,
} from '@errand/remote';
import type { Failure, OutputSchema, StepEvent } from '@errand/runner';
import { ROLES, type Subagent } from '@errand/subagents';
import { accessOf } from '../task/access.ts';
import type { Kit } from '../task/kit.ts';
import { limitsFor, timeLimitFor } from '../task/limits.ts';
import { checkPlanPaths } from '../task/plan-paths.ts';
import type { StepRequest } from '../task/request.ts';
import { schemaOf } from '../task/requirements.ts';
import { type Scene, setupOf } from '../task/scene.ts';
import { withVariables } from '../team/children.ts';
import { contextFiles } from '../team/team-settings.ts';
import { codeFor } from './code.ts';
import { permissionsOf } from './permissions.ts';
import { queueSecrets, queueUrl } from './queue-url.ts';

/** The real profile is the worker's, and so are its limits and its prices. */
const UNSEEN = { name: '', policy: 'failover', members: [], toolLimits: [] } as unknown as ResolvedProfile;

/** A kit whose steps run on a worker. It needs neither the profile nor a sandbox here. */
export async function remoteKit(scene: Scene, request: StepRequest, agent: Entry<Subagent>): Promise<Kit> {
  const { session, cwd, store, settings, inForce, redactor } = scene;
  const { worker = '', check, checkTimeout } = request;
  // It isn't shown, since it may be the queue's URL under the wrong flag.
  if (!new RegExp(NAME_PATTERN).test(worker))
    throw new UsageError("--worker takes a worker's name, or any. errand worker list shows the names.");
  refuseWhatStaysHere(scene, request, agent);
  const url = queueUrl(session, inForce, request.queue);
  redactor.add(...queueSecrets(url));
  const access = await accessOf(request, cwd, agent, UNSEEN, inForce);
  const setup = setupOf(scene, access);
  await checkPlanPaths(request, setup);
  // The worker's keys pay, so its standing limits on spending hold. The time is kept here.
  const { standingLimits: { maxSecondsPerStep } = {}, ...limits } = await limitsFor(agent, request, UNSEEN, settings);
  const schema = await schemaOf(request, agent);

  const { role, systemPrompt, model, tools, mcpServers, outputSchema } = agent.value;
  const { project, shipment } = await codeFor(scene, request, setup, role && ROLES[role]);

  const need: Need = { worker, profile: request.profile ?? agent.value.profile, project };
  const prompt = [withVariables(systemPrompt, request.variables), ...(await contextFiles(scene, role))].join('\n\n');
  const terms: Terms = {
    agent: { name: agent.name, systemPrompt: prompt, model, tools: tools && [...tools], mcpServers },
    profile: need.profile,
    limits,
    ...permissionsOf(scene, request, access),
    outputSchema: request.outputSchema?.schema ?? outputSchema,
    check,
    checkTimeout,
  };
  const executor = remoteExecutor({
    url,
    folders: store.folders,
    need,
    terms,
    timeoutSeconds: request.timeout,
    redact: (data) => redactor.data(data),
    shipment,
    judge: (log) => (schema ? judged(schema, log()) : null),
  });
  const profile = need.profile ?? 'default';
  const backend = { profile, provider: 'worker', model: '' };
  return {
    summary: {
      agent: agent.name,
      cwd,
      profile,
      backend,
      ...limits,
      ...(maxSecondsPerStep && { standingLimits: { maxSecondsPerStep } }),
      hasSchema: schema !== undefined,
      worker,
      ...(project && !project.id && { project: project.name }),
    },
    tools: [],
    permissions: terms.mode,
    schema,
    timeoutSeconds: timeLimitFor(agent, request),
    checkReady: () => withLink(url, async (link) => ableWorkers(await onlineWorkers(link), need)),
    executorFrom: () => executor,
  };
}

function refuseWhatStaysHere({ session }: Scene, request: StepRequest, { name, value }: Entry<Subagent>): void {
  const unfit = [
    request.model !== undefined && '--model',
    request.effort !== undefined && 'an effort',
    request.record !== undefined && '--record',
    session.customTools && 'custom tools',
    value.subagents?.length && `the subagents of "${name}"`,
    value.peers && `the peers of "${name}"`,
  ].find(Boolean);
  if (unfit) throw new UsageError(`A step on a worker can't have ${unfit}. Do without, or run the step here.`);
}

function judged(schema: OutputSchema, log: readonly StepEvent[]): Failure | null {
  const result = log.findLast((event) => event.type === 'result');
  const problems = result ? schema.problems(result.data) : 'there is none';
  if (problems === undefined) return schema.verdict(result?.data);
  return { kind: 'schema', message: `The worker's result doesn't fit the schema: ${problems}.` };
}
