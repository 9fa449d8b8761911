import {
  ACP,
  type Bucket,
  bucketsOf,
  canRenew,
  changeLoginSettings,
  currentBucket,
  DEFAULT_BUCKET,
  getEntry,
  getSlot,
  hasExpired,
  isBalancer,
  listEntries,
  listSlots,
  loginSettings,
  PROFILES,
  PROVIDERS,
  type Profile,
  providersWithBuckets,
  REPLAY,
  removeEntry,
  requireProvider,
  type Store,
  sameName,
  UsageError,
  withBucketLock,
} from '@errand/core';
import { bucketsIn } from '../profiles/rules.ts';
import type { Session } from '../session.ts';
import { entriesMentioning, type Mention } from '../users.ts';

export interface BucketStatus {
  provider: string;
  bucket: string;
  isCurrent: boolean;
  type: 'key' | 'oauth' | null;
  /** An `expiring` login works now, but can't be renewed. */
  state: 'ready' | 'expiring' | 'expired' | 'broken';
  issuer: string | null;
  /** When the present token expires. */
  expiresAt: string | null;
  /** The profiles that list it. */
  profiles: string[];
}

export async function bucketProvider(typed: string): Promise<string> {
  const provider = await requireProvider(typed);
  if (provider === ACP) throw new UsageError("An acp profile uses the agent's own login. Log in with that program.");
  if (provider === REPLAY) throw new UsageError('The replay provider needs no login.');
  return provider;
}

export function stateOf({ oauth }: Pick<Bucket, 'oauth'>): BucketStatus['state'] {
  if (!oauth || canRenew(oauth)) return 'ready';
  return hasExpired(oauth) ? 'expired' : oauth.expiresAt ? 'expiring' : 'ready';
}

export function warnOfVariable({ env, warn }: Session, provider: string): void {
  const variable = PROVIDERS[provider]?.keyVariable;
  if (variable && env[variable]?.trim())
    warn(`${variable} is set, so a profile that lists no buckets uses that, and not the current bucket.`);
}

const profilesWithBuckets = (store: Store): Promise<Mention<Profile>[]> =>
  entriesMentioning(store, PROFILES, 'buckets');

async function profilesOn(profiles: readonly Mention<Profile>[], provider: string, bucket: string): Promise<string[]> {
  const names: string[] = [];
  for (const { name, value } of profiles) {
    if (!value || isBalancer(value)) continue;
    const listsIt = bucketsIn(value).some((listed) => sameName(listed, bucket));
    if (listsIt && (await requireProvider(value.provider).catch(() => '')) === provider) names.push(name);
  }
  return names;
}

/** What is stored: of one bucket, one provider or all. It contacts nobody. */
export async function bucketStatuses(session: Session, typed?: string, name?: string): Promise<BucketStatus[]> {
  const { store } = session;
  const statuses: BucketStatus[] = [];
  const profiles = await profilesWithBuckets(store);
  for (const provider of typed === undefined ? providersWithBuckets(store) : [await bucketProvider(typed)]) {
    if (name !== undefined) await getSlot(store, bucketsOf(provider), name);
    const current = await currentBucket(store, provider).catch((error: Error) => session.warn(error.message));
    for (const entry of await listEntries(store, bucketsOf(provider))) {
      if (name !== undefined && !sameName(name, entry.name)) continue;
      const value = 'value' in entry ? entry.value : void session.warn(entry.error);
      const oauth = value?.oauth;
      statuses.push({
        provider,
        bucket: entry.name,
        isCurrent: entry.name === current?.name,
        type: value ? (oauth ? 'oauth' : 'key') : null,
        state: value ? stateOf(value) : 'broken',
        issuer: oauth?.client.issuer ?? null,
        expiresAt: oauth?.expiresAt ? new Date(oauth.expiresAt).toISOString() : null,
        profiles: await profilesOn(profiles, provider, entry.name),
      });
    }
  }
  return statuses;
}

export async function switchBucket(
  session: Session,
  typed: string,
  name: string = DEFAULT_BUCKET,
): Promise<{ provider: string; bucket: string }> {
  const provider = await bucketProvider(typed);
  const { name: bucket } = await getEntry(session.store, bucketsOf(provider), name);
  await changeLoginSettings(session.store, provider, { current: bucket });
  warnOfVariable(session, provider);
  return { provider, bucket };
}

/** Forgets one bucket, or all of a provider's. It asks first if a profile lists one. */
export async function logOut(
  { store, confirm }: Session,
  typed: string,
  name: string | undefined,
  all: boolean,
): Promise<{ provider: string; buckets: string[]; profiles: string[] }> {
  const provider = await bucketProvider(typed);
  if (all && name !== undefined) throw new UsageError('Name a bucket or add --all, not both.');
  const kind = bucketsOf(provider);
  const slots = all ? await listSlots(store, kind) : [await getSlot(store, kind, name ?? DEFAULT_BUCKET)];
  const buckets = slots.map((slot) => slot.name);
  const stored = await profilesWithBuckets(store);
  const profiles = [...new Set((await Promise.all(buckets.map((one) => profilesOn(stored, provider, one)))).flat())];
  if (profiles.length > 0)
    await confirm(`Log out of ${buckets.join(', ')}, though these profiles need that login: ${profiles.join(', ')}?`);
  for (const slot of slots) await withBucketLock(store, provider, slot.name, async () => removeEntry(slot));
  const { current = '' } = await loginSettings(store, provider);
  if (buckets.some((one) => sameName(one, current))) await changeLoginSettings(store, provider, { current: undefined });
  return { provider, buckets, profiles };
}
