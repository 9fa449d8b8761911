import {
  type BalancerProfile,
  type Entry,
  isInside,
  type ModelProfile,
  POLICIES,
  PROFILES,
  type Profile,
  type ProfileSettings,
  REPLAY,
  type Scope,
  type Slot,
  type Store,
  sameName,
  slotToSave,
  UsageError,
  unknownName,
  userPath,
  wayFrom,
} from '@errand/core';
import { changeStore, type Saved, saveEntry } from '../change.ts';
import type { Session } from '../session.ts';
import { type Reach, wideningQuestions } from '../widening.ts';
import { applyAssignments, captureProfile, type ProfileOverrides } from './capture.ts';
import { bucketsIn, checkProfile } from './rules.ts';
import { profileToolLimits } from './tool-lists.ts';

export interface SaveOptions {
  scope?: Scope | undefined;
}

async function questionsOver(store: Store, previous: Entry<Profile>, profile: Profile): Promise<string[]> {
  const { name, layer, value } = previous;
  const reachOf = async (one: Profile): Promise<Reach> => ({
    limits: await profileToolLimits(store, name, one, layer.scope),
  });
  const dropped = bucketsIn(value).filter((old) => !bucketsIn(profile).some((kept) => sameName(kept, old)));
  return [
    ...wideningQuestions(`profile "${name}"`, await reachOf(value), await reachOf(profile)),
    ...(dropped.length > 0
      ? [`Saving over the profile "${name}" drops its buckets ${dropped.join(', ')}. Go on?`]
      : []),
  ];
}

function save(
  session: Session,
  name: string,
  { scope = 'user' }: SaveOptions,
  build: (slot: Slot) => Profile,
): Promise<Saved> {
  return changeStore(session, async (store) => {
    const place = await slotToSave(store, PROFILES, name, scope);
    const profile = build(place.slot);
    await checkProfile(store, place.slot, profile);
    return {
      questions: place.previous ? await questionsOver(store, place.previous, profile) : [],
      make: () => saveEntry(store, PROFILES, place, profile),
    };
  });
}

/** A recording is named by a path that works from any folder, and in a project, on any machine. */
function anchored(profile: ModelProfile, cwd: string, { layer }: Slot): ModelProfile {
  if (profile.provider !== REPLAY) return profile;
  const path = userPath(profile.model, cwd);
  const travels = layer.scope === 'project' && isInside(layer.baseFolder, path);
  return { ...profile, model: travels ? wayFrom(layer.baseFolder, path) : path };
}

export async function saveModelProfile(
  session: Session,
  name: string,
  options: ProfileOverrides & SaveOptions,
): Promise<Saved> {
  const profile = await captureProfile(session, options);
  return save(session, name, options, (slot) => anchored(profile, session.cwd, slot));
}

export async function saveBalancer(
  session: Session,
  name: string,
  typedPolicy: string,
  members: readonly string[],
  options: Pick<ProfileOverrides, 'set'> & SaveOptions,
): Promise<Saved> {
  const policy = POLICIES.find((known) => known === typedPolicy.toLowerCase());
  if (!policy)
    throw new UsageError(`${await unknownName('policy', typedPolicy, POLICIES)} The policy comes before the members.`);
  if (members.length < 2)
    throw new UsageError('A load balancer needs at least two members. Name the model profiles after the policy.');
  const { modelParams = {}, ephemeralSettings = {} } = await applyAssignments(session, {}, options.set ?? []);
  const profile: BalancerProfile = {
    version: 1,
    type: 'loadbalancer',
    policy,
    profiles: [...members],
    modelParams,
    ephemeralSettings: ephemeralSettings as ProfileSettings,
  };
  return save(session, name, options, () => profile);
}
