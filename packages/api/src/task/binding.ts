import {
  type Entry,
  type ResolvedProfile,
  resolveProfile,
  type Settings,
  type SettingsInForce,
  type Store,
  UsageError,
} from '@errand/core';
import { type TurnLimit, turnLimit } from '@errand/runner';
import type { Subagent } from '@errand/subagents';
import type { TaskRequest } from './request.ts';

/** The profile that a task runs on: the one it names, else its subagent's, else the default. */
export async function profileFor(
  store: Store,
  agent: Entry<Subagent>,
  request: TaskRequest,
  inForce: SettingsInForce,
): Promise<ResolvedProfile> {
  const bound = request.profile === undefined ? agent.value.profile : undefined;
  const waitingFile = request.profile === undefined && bound === undefined && inForce.withheld.get('defaultProfile');
  if (waitingFile)
    throw new UsageError(
      `This task needs "defaultProfile" from ${waitingFile}. Review it with /trust, or add --profile P.`,
    );
  const name = request.profile ?? bound ?? inForce.defaultProfile;
  if (name === undefined)
    throw new UsageError(
      `The subagent "${agent.name}" names no profile. Add --profile P, or use /profile set-default P.`,
    );
  return withModel(await resolveProfile(store, name, bound === undefined ? 'user' : agent.layer.scope), request.model);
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
export function turnLimitFor(
  { value, trusted }: Entry<Subagent>,
  request: TaskRequest,
  profile: ResolvedProfile,
  settings: Settings,
): TurnLimit {
  const below = { profile: profile.maxTurns, foreground: settings.foreground?.ephemeralSettings?.maxTurnsPerPrompt };
  const users = turnLimit(below).value;
  const own = value.maxTurns ?? -1;
  const counts = trusted || users === -1 || (own !== -1 && own <= users);
  return turnLimit({ ...below, task: request.maxTurns, subagent: counts ? value.maxTurns : undefined });
}
