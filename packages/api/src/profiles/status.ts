import {
  listEntries,
  PROFILES,
  type ProfileStatus,
  profileHealth,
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
  if (name !== undefined) return [await profileHealth(await resolveProfile(store, name), modelAccess(session), reset)];
  const statuses: ProfileStatus[] = [];
  for (const entry of await listEntries(store, PROFILES)) {
    try {
      if (!('value' in entry)) throw new UsageError(entry.error);
      statuses.push(await profileHealth(await resolveEntry(store, entry), modelAccess(session), reset));
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      warn(error.message);
    }
  }
  return statuses;
}
