import { realpathSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { getEntry, openModel, recordModel, settingsInForce, storeAt, storeAtCommit, UsageError } from '@errand/core';
import {
  loopExecutor,
  type Plan,
  type RunOptions,
  type RunRecord,
  runPlan,
  systemPrompt,
  trackingName,
  withCompaction,
  withResultChecks,
} from '@errand/runner';
import { SUBAGENTS } from '@errand/subagents';
import { createToolbox, openSandbox, type ToolSetup } from '@errand/tools';
import { modelAccess, type Session, userSettings } from '../session.ts';
import { accessOf } from './access.ts';
import { limitsFor, loopThresholdFor, profileFor } from './binding.ts';
import { equip } from './equip.ts';
import { openingMessage } from './inputs.ts';
import { knownSecrets } from './known-secrets.ts';
import { checkRequest, type TaskRequest } from './request.ts';
import { requirementsOf } from './requirements.ts';

/** A task that has passed every check that needs no model. It holds servers and folders until it has run. */
export interface PreparedTask {
  run(options?: RunOptions): Promise<RunRecord>;
}

export async function prepareTask(session: Session, request: TaskRequest): Promise<PreparedTask> {
  checkRequest(request);
  const { env, warn } = session;
  const cwd = workingFolder(session.cwd, request.cwd);
  const store =
    request.projectRef === undefined
      ? storeAt(session.store, cwd)
      : await storeAtCommit(session.store, cwd, request.projectRef);
  const settings = await userSettings(session);
  const inForce = await settingsInForce(store, settings);
  const agent = await getEntry(store, SUBAGENTS, request.agent);
  const profile = await profileFor(store, agent, request, inForce);
  const access = await accessOf(request, cwd, agent, profile, inForce);
  const threshold = profile.members[0].settings['compression-threshold'];
  const live = withCompaction(await openModel(profile, modelAccess(session)), { threshold });
  const limits = await limitsFor(agent, request, profile, settings);
  const secrets = await knownSecrets(store, env, settings, inForce.services);
  const setup: ToolSetup = {
    cwd,
    env,
    warn,
    folders: store.folders,
    policy: access.policy,
    shell: access.shell,
    services: inForce.services,
    ...secrets,
  };

  const sandbox = openSandbox(setup);
  const requirements = await requirementsOf(request, agent, session.cwd, sandbox);
  const opening = await openingMessage(request.goal, request.inputs ?? [], session.cwd);
  const model =
    request.record === undefined
      ? live
      : recordModel(live, resolve(session.cwd, request.record), (text) => secrets.redactor.text(text));
  const equipment = await equip(access, setup, sandbox, inForce);
  if (requirements.schema) equipment.tools.set('submit', requirements.schema.tool);
  const system = secrets.redactor.text(await systemPrompt(agent.value.systemPrompt, store, equipment.dropped));
  const toolbox = createToolbox(setup, equipment.tools, equipment.withheld);
  const executor = withResultChecks(
    loopExecutor({ system, model, toolbox, loopThreshold: loopThresholdFor(profile, settings) }),
    requirements,
  );

  const [first] = profile.members;
  const summary = {
    id: 'task',
    name: trackingName(),
    agent: agent.name,
    task: request.goal,
    cwd,
    needs: [],
    profile: profile.name,
    backend: { profile: first.name, provider: first.provider, model: first.model },
    ...limits,
    hasSchema: requirements.schema !== undefined,
  };
  const plan: Plan = {
    mode: 'single',
    steps: [{ summary, opening, executor }],
    maxParallel: inForce.maxParallel,
    timeoutSeconds: request.timeout ?? -1,
    redactor: secrets.redactor,
  };
  return {
    run: (options = {}) =>
      runPlan(store.folders, plan, options).finally(() => equipment.close().finally(() => sandbox.close())),
  };
}

function workingFolder(from: string, typed: string | undefined): string {
  if (typed === undefined) return from;
  const path = resolve(from, typed);
  if (typed === '' || !statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
    throw new UsageError(`--cwd "${typed}" is not a folder. Check the path.`);
  }
  return realpathSync(path);
}
