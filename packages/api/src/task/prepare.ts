import { realpathSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import {
  type Entry,
  getEntry,
  openModel,
  type ResolvedProfile,
  recordModel,
  requireToolNames,
  resolveProfile,
  type Store,
  settingsInForce,
  storeAt,
  type ToolLimit,
  type ToolName,
  toolNamed,
  toolsWithin,
  UsageError,
} from '@errand/core';
import {
  loopExecutor,
  type Plan,
  type RunOptions,
  type RunRecord,
  runPlan,
  systemPrompt,
  trackingName,
  turnLimit,
} from '@errand/runner';
import { SUBAGENTS, type Subagent, subagentToolLimit } from '@errand/subagents';
import { createToolbox } from '@errand/tools';
import { modelAccess, type Session, userSettings } from '../session.ts';
import { openingMessage } from './inputs.ts';
import type { TaskRequest } from './request.ts';

/** A task that has passed every check that needs no model. */
export interface PreparedTask {
  run(options?: RunOptions): Promise<RunRecord>;
}

export async function prepareTask(session: Session, request: TaskRequest): Promise<PreparedTask> {
  checkRequest(request);
  const cwd = workingFolder(session.cwd, request.cwd);
  const store = storeAt(session.store, cwd);
  const settings = await userSettings(session);
  const inForce = await settingsInForce(store, settings);
  const agent = await getEntry(store, SUBAGENTS, request.agent);
  const profile = withModel(await profileFor(store, agent, request.profile, inForce.defaultProfile), request.model);

  const limits = {
    task: request.maxTurns,
    profile: profile.maxTurns,
    foreground: settings.foreground?.ephemeralSettings?.maxTurnsPerPrompt,
  };
  const maxTurns = turnLimit({
    ...limits,
    subagent: ownTurnLimit(agent, turnLimit({ ...limits, task: undefined, subagent: undefined }).value),
  });
  const toolLimits = [subagentToolLimit(agent.name, agent.value), ...profile.toolLimits, ...inForce.toolLimits];
  const toolbox = createToolbox({ cwd, names: await grantedTools(session, toolLimits, request.tools) });
  const live = await openModel(profile, modelAccess(session));
  const opening = await openingMessage(request.goal, request.inputs ?? [], session.cwd);
  const model = request.record === undefined ? live : recordModel(live, resolve(session.cwd, request.record));
  const executor = loopExecutor({ system: systemPrompt(agent.value.systemPrompt, cwd, session.warn), model, toolbox });

  const [first] = profile.members;
  const backend = { profile: first.name, provider: first.provider, model: first.model };
  const summary = {
    id: 'task',
    name: trackingName(),
    agent: agent.name,
    task: request.goal,
    cwd,
    needs: [],
    profile: profile.name,
    backend,
    maxTurns,
  };
  const plan: Plan = {
    mode: 'single',
    steps: [{ summary, opening, executor }],
    maxParallel: inForce.maxParallel,
    timeoutSeconds: request.timeout ?? -1,
  };
  return { run: (options = {}) => runPlan(store.folders, plan, options) };
}

function checkRequest({ goal, maxTurns = -1, timeout = -1 }: TaskRequest): void {
  if (goal.trim() === '') throw new UsageError('The goal is empty. Say in quotes what the subagent is to do.');
  if (maxTurns !== -1 && !(Number.isSafeInteger(maxTurns) && maxTurns > 0)) {
    throw new UsageError('--max-turns takes a positive whole number, or -1 for no limit.');
  }
  if (timeout !== -1 && !(Number.isFinite(timeout) && timeout > 0)) {
    throw new UsageError('--timeout takes a positive number of seconds, or -1 for no limit.');
  }
}

function workingFolder(from: string, typed: string | undefined): string {
  if (typed === undefined) return from;
  const path = resolve(from, typed);
  if (typed === '' || !statSync(path, { throwIfNoEntry: false })?.isDirectory())
    throw new UsageError(`--cwd "${typed}" is not a folder. Check the path.`);
  return realpathSync(path);
}

async function profileFor(
  store: Store,
  agent: Entry<Subagent>,
  override: string | undefined,
  fallback: string | undefined,
): Promise<ResolvedProfile> {
  if (override !== undefined) return resolveProfile(store, override);
  const name = agent.value.profile ?? fallback;
  if (name === undefined)
    throw new UsageError(
      `The subagent "${agent.name}" names no profile. Add --profile P, or use /profile set-default P.`,
    );
  return resolveProfile(store, name, agent.value.profile === undefined ? 'user' : agent.layer.scope);
}

function withModel(profile: ResolvedProfile, model: string | undefined): ResolvedProfile {
  if (model === undefined) return profile;
  if (model.trim() === '') throw new UsageError('--model is empty. Give a model id, or leave it out.');
  if (new Set(profile.members.map((member) => member.provider)).size > 1) {
    throw new UsageError(
      `The members of "${profile.name}" have different providers, so one --model can't fit them. Add --profile MEMBER.`,
    );
  }
  return { ...profile, members: profile.members.map((member) => ({ ...member, model })) as ResolvedProfile['members'] };
}

/** A project's subagent that isn't trusted may lower the user's limit, but not raise it. */
function ownTurnLimit({ value: { maxTurns }, trusted }: Entry<Subagent>, users: number): number | undefined {
  return trusted || users === -1 || (maxTurns !== undefined && maxTurns !== -1 && maxTurns <= users)
    ? maxTurns
    : undefined;
}

async function grantedTools(
  { warn }: Session,
  limits: ToolLimit[],
  asked: readonly string[] | undefined,
): Promise<ToolName[]> {
  await requireToolNames(asked ?? []);
  for (const { source, allowed = [], disabled = [] } of limits) {
    const unknown = [...allowed, ...disabled].filter((name) => !toolNamed(name.replace(/\(.*$/s, '')));
    if (unknown.length > 0) warn(`errand has no tool named ${unknown.join(', ')} (in ${source}).`);
  }
  for (const name of asked ?? []) {
    const bar = limits.find((limit) => !toolsWithin([limit]).some((tool) => tool === toolNamed(name)));
    if (bar) warn(`--tools only narrows: ${name} stays withheld by ${bar.source}.`);
  }
  return toolsWithin([...limits, { source: '--tools', allowed: asked }]);
}
