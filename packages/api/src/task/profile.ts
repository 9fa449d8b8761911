import {
  type Entry,
  type Member,
  PRICE_KEYS,
  type ResolvedProfile,
  resolveProfile,
  type SettingsInForce,
  type Store,
  UsageError,
  without,
} from '@errand/core';
import type { Subagent } from '@errand/subagents';
import { profileForModel } from '../agent-files/model-profile.ts';
import type { StepRequest } from './request.ts';

/** The profile that a task runs on: the one it names, else its subagent's, else the default. */
export async function profileFor(
  store: Store,
  agent: Entry<Subagent>,
  request: StepRequest,
  inForce: SettingsInForce,
): Promise<ResolvedProfile> {
  const bound = request.profile === undefined ? agent.value.profile : undefined;
  const name = request.profile ?? bound ?? (await profileForModel(store, agent, inForce, request.inherited?.profile));
  const waitingFile = name === undefined && inForce.withheld.get('defaultProfile');
  if (waitingFile)
    throw new UsageError(
      `This task needs "defaultProfile" from ${waitingFile}. Review it with /trust, or add --profile P.`,
    );
  if (name === undefined)
    throw new UsageError(
      `The subagent "${agent.name}" names no profile. Add --profile P, or use /profile set-default P.`,
    );
  const profile = await resolveProfile(store, name, bound === undefined ? 'user' : agent.layer.scope);
  return withEffort(withModel(profile, request.model), request.effort);
}

function withEffort(profile: ResolvedProfile, effort: StepRequest['effort']): ResolvedProfile {
  if (effort === undefined) return profile;
  const members = profile.members.map((one) => ({ ...one, settings: { ...one.settings, 'reasoning.effort': effort } }));
  return { ...profile, members: members as ResolvedProfile['members'] };
}

function withModel(profile: ResolvedProfile, model: string | undefined): ResolvedProfile {
  if (model === undefined) return profile;
  if (model.trim() === '') throw new UsageError('--model is empty. Give a model id, or leave it out.');
  if (new Set(profile.members.map((member) => member.provider)).size > 1) {
    throw new UsageError(
      `The members of "${profile.name}" have different providers, so one --model can't fit them. Add --profile MEMBER.`,
    );
  }
  // A profile's prices are those of its own model.
  const onModel = (member: Member): Member =>
    member.model === model ? member : { ...member, model, settings: without(member.settings, PRICE_KEYS) };
  return { ...profile, members: profile.members.map(onModel) as ResolvedProfile['members'] };
}
