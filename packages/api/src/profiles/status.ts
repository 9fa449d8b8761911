import {
  isAcp,
  listEntries,
  PROFILES,
  type ProfileStatus,
  profileHealth,
  type ResolvedProfile,
  resolveEntry,
  resolveProfile,
  UsageError,
} from '@errand/core';
import { modelAccess, type Session } from '../session.ts';

/** The health of one profile, or of each that can be used. `reset` forgets it first. */
export async function profileStatus(
  session: Session,
  name: string | undefined,
  reset: boolean,
): Promise<ProfileStatus[]> {
  const { store, warn } = session;
  if (name !== undefined) return [await statusOf(session, await resolveProfile(store, name), reset)];
  const statuses: ProfileStatus[] = [];
  for (const entry of await listEntries(store, PROFILES)) {
    try {
      if (!('value' in entry)) throw new UsageError(entry.error);
      statuses.push(await statusOf(session, await resolveEntry(store, entry), reset));
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      warn(error.message);
    }
  }
  return statuses;
}

/** Nothing is stored of an agent's health, so it is ready if its program is there. */
async function statusOf(session: Session, profile: ResolvedProfile, reset: boolean): Promise<ProfileStatus> {
  if (!isAcp(profile)) return profileHealth(profile, modelAccess(session), reset);
  const { name, policy, members } = profile;
  const [{ provider, model }] = members;
  await (await import('../acp/program.ts')).programOf(members[0], session);
  const unknown = { until: null, reason: null, inFlight: null, requestsThisMinute: null, tokensPerMinute: null };
  return { name, policy, next: null, members: [{ profile: name, provider, model, state: 'ready', ...unknown }] };
}
