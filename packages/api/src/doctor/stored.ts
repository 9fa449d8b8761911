import { statSync } from 'node:fs';
import {
  type Bucket,
  boundProfile,
  bucketsOf,
  type Entry,
  isAcp,
  isBalancer,
  KEYS,
  type Kind,
  listedOnce,
  listModels,
  listSlots,
  openModel,
  PROFILES,
  type Profile,
  providersWithBuckets,
  readEntry,
  refuseMisspeltRestrictions,
  resolveEntry,
  type Slot,
  type Store,
  settingsOf,
  UsageError,
} from '@errand/core';
import { loadOutputSchema } from '@errand/runner';
import { SUBAGENTS, type Subagent } from '@errand/subagents';
import { stateOf } from '../auth/manage.ts';
import { modelAccess, type Session } from '../session.ts';
import { type Finding, finding } from './finding.ts';

const SERVER_WAIT_MS = 10_000;
const UNTRUSTED = {
  status: 'note',
  detail: 'It comes from this project and is not trusted, so it was not tried. Review it with /trust.',
} as const;

type Found = Promise<string | Omit<Finding, 'subject'>>;

async function each<T>(store: Store, kind: Kind<T>, check: (entry: Entry<T>) => Found): Promise<Finding[]> {
  let slots: Slot[] = [];
  const listing = await finding(`${kind.noun}s`, async () => {
    slots = await listSlots(store, kind);
    return 'listed';
  });
  if (listing.status === 'problem') return [listing];
  return Promise.all(
    slots.map((slot) => finding(`${kind.noun} ${slot.name}`, async () => check(await readEntry(kind, slot)))),
  );
}

export async function checkEntries(session: Session, signal: AbortSignal): Promise<Finding[]> {
  const store = listedOnce(session.store);
  const buckets = providersWithBuckets(store).map((provider) =>
    each(store, { ...bucketsOf(provider), noun: `${provider} bucket` }, async (entry) => checkBucket(provider, entry)),
  );
  return [
    ...(await each(store, KEYS, async ({ path }) => checkPrivate(path))),
    ...(await Promise.all(buckets)).flat(),
    ...(await each(store, PROFILES, (entry) => checkProfile(session, entry, signal))),
    ...(await each(store, SUBAGENTS, (entry) => checkSubagent(store, entry))),
  ];
}

function checkPrivate(path: string): string {
  if (process.platform === 'win32' || (statSync(path).mode & 0o077) === 0) return 'private';
  throw new UsageError(`Others can read ${path}. Run chmod 600 on it.`);
}

function checkBucket(provider: string, { name, path, value }: Entry<Bucket>): string {
  if (stateOf(value) === 'expired') throw new UsageError(`Its login has ended. Run /auth ${provider} login ${name}.`);
  return checkPrivate(path);
}

/** Listing a server's models tries the address and the key, and costs no tokens. */
async function checkProfile(session: Session, entry: Entry<Profile>, signal: AbortSignal): Found {
  if (!entry.trusted) return UNTRUSTED;
  await refuseMisspeltRestrictions(settingsOf(entry.value)['tools.disabled'] ?? [], entry.path);
  const profile = await resolveEntry(session.store, entry);
  if (isBalancer(entry.value)) return `over ${entry.value.profiles.join(', ')}`;
  const [member] = profile.members;
  if (isAcp(profile)) {
    const { path } = await (await import('../acp/program.ts')).programOf(member, session);
    return `it runs ${path}; /profile test ${entry.name} tries its login`;
  }
  if ((await openModel(profile, modelAccess(session))).recordings?.length) return 'its recording can be played';
  const settings = {
    ...member.settings,
    'stream-first-response-timeout-ms': SERVER_WAIT_MS,
    'stream-idle-timeout-ms': SERVER_WAIT_MS,
  };
  const listed = await listModels({ ...member, settings }, modelAccess(session), signal);
  const tryIt = `/profile test ${entry.name} sends a real request.`;
  if (listed.type === 'models') {
    return listed.ids.includes(member.model)
      ? 'its server answers'
      : { status: 'note', detail: `Its server answers, but doesn't list ${member.model}. ${tryIt}` };
  }
  if (listed.failure.kind === 'not_found')
    return { status: 'note', detail: `Its server has no list of models at that URL. ${tryIt}` };
  throw new UsageError(listed.failure.message);
}

async function checkSubagent(store: Store, { value, layer, path }: Entry<Subagent>): Found {
  await refuseMisspeltRestrictions(value.deny ?? [], path);
  if (value.outputSchema) await loadOutputSchema({ name: path, schema: value.outputSchema });
  return value.profile === undefined
    ? 'on the default profile'
    : `on ${(await boundProfile(store, value.profile, layer.scope)).name}`;
}
