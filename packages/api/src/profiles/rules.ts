import {
  ACP,
  asMember,
  boundProfile,
  bucketsOf,
  checkBaseUrl,
  ENDPOINT_KEYS,
  getSlot,
  holdsSecret,
  isBalancer,
  PROFILES,
  type Profile,
  refuseAsModel,
  requireProvider,
  type Slot,
  type Store,
  sameName,
  settingsOf,
  UsageError,
} from '@errand/core';
import { usersAmong } from '../users.ts';

export function balancersOver(store: Store, name: string): Promise<string[]> {
  return usersAmong(store, PROFILES, name, (profile) => (isBalancer(profile) ? profile.profiles : []));
}

export function bucketsIn(profile: Profile): readonly string[] {
  return isBalancer(profile) ? [] : (profile.auth?.buckets ?? []);
}

/** What a profile must satisfy, beyond its schema, to be saved. */
export async function checkProfile(store: Store, { name, layer }: Slot, profile: Profile): Promise<void> {
  const settings = settingsOf(profile);
  if (layer.scope === 'project' && holdsSecret(profile)) {
    throw new UsageError("A project's profile can't hold a key. Use --key-env VAR, and ${VAR} in headers.");
  }
  if (!isBalancer(profile)) {
    const provider = await requireProvider(profile.provider);
    if (provider === ACP && (await balancersOver(store, name)).length > 0) refuseAsModel();
    for (const bucket of bucketsIn(profile)) await getSlot(store, bucketsOf(provider), bucket);
    if (settings['base-url'] !== undefined) checkBaseUrl(settings['base-url']);
    return;
  }
  const endpointKey = ENDPOINT_KEYS.find((key) => key in settings);
  if (endpointKey)
    throw new UsageError(`"${endpointKey}" belongs to one server. Set it on a member, not on the load balancer.`);
  for (const member of profile.profiles) {
    if (sameName(member, name))
      throw new UsageError(`"${name}" can't be a member of itself. Give the load balancer another name.`);
    if (sameName(asMember(await boundProfile(store, member, layer.scope)).provider, ACP)) refuseAsModel();
  }
  const [outer] = await balancersOver(store, name);
  if (outer)
    throw new UsageError(
      `"${name}" is a member of the ${outer}, so it can't become a load balancer. Choose another name.`,
    );
}
