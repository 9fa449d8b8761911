import {
  changeUserSettings,
  findSlot,
  getEntry,
  getSlot,
  inertKeys,
  isBalancer,
  KEY_SOURCES,
  maskSecrets,
  modelProfilesOf,
  PROFILES,
  type Profile,
  REPLAY,
  readUserSettings,
  resolveProfile,
  type Scope,
  type Settings,
  sameName,
  settingsInForce,
  UsageError,
  userPath,
  withStoreLock,
} from '@errand/core';
import { SUBAGENTS } from '@errand/subagents';
import { changeForeground, withSetting } from '../foreground.ts';
import { storeUnnamedKey } from '../keys.ts';
import { type Listed, listing, whereabouts } from '../listing.ts';
import { type Session, userSettings } from '../session.ts';
import { deleteUnused, usersAmong } from '../users.ts';
import { balancersOver } from './rules.ts';

export interface ProfileRow extends Listed {
  isDefault: boolean;
  type?: 'model' | 'loadbalancer';
  provider?: string;
  model?: string;
  policy?: string;
  profiles?: string[];
}

export type ProfileView = Profile &
  Listed & { /** Settings that are kept but not acted on. */ ignoredSettings: string[] };

export async function defaultProfile(session: Session): Promise<string | undefined> {
  return (await settingsInForce(session.store, await userSettings(session))).defaultProfile;
}

export async function listProfiles(session: Session): Promise<ProfileRow[]> {
  // Broken settings hide no profile.
  const chosen = await defaultProfile(session).catch((error: Error) => session.warn(error.message));
  const rows = await listing(
    session.store,
    PROFILES,
    (profile): Omit<ProfileRow, keyof Listed | 'isDefault'> =>
      isBalancer(profile)
        ? { type: 'loadbalancer', policy: profile.policy, profiles: profile.profiles }
        : { type: 'model', provider: profile.provider, model: profile.model },
  );
  return rows.map((row) => ({ ...row, isDefault: sameName(row.name, chosen ?? '') }));
}

/** Those that are neither broken nor waiting for /trust. */
export async function usableProfiles(session: Session): Promise<ProfileRow[]> {
  return (await listProfiles(session)).filter(({ error, trusted }) => error === undefined && trusted);
}

export async function showProfile({ store }: Session, name: string, scope?: Scope): Promise<ProfileView> {
  const entry = await getEntry(store, PROFILES, name, scope);
  return { ...maskSecrets(entry.value), ...whereabouts(entry), ignoredSettings: inertKeys(entry.value) };
}

/** Makes a model profile the foreground, in place of all that was there. */
export async function loadProfile(session: Session, name: string): Promise<void> {
  const {
    members: [member],
  } = await resolveProfile(session.store, name);
  if (member.isBalanced) {
    throw new UsageError(
      `"${name}" is a load balancer, and the foreground holds one model. Load a member, such as "${member.name}".`,
    );
  }
  const { provider, modelParams, settings, baseFolder, buckets } = member;
  const model = provider === REPLAY ? userPath(member.model, baseFolder) : member.model;
  const keyFile = settings['auth-keyfile'];
  if (keyFile && !keyFile.startsWith('~')) settings['auth-keyfile'] = userPath(keyFile, baseFolder);
  const auth = buckets?.length ? { type: 'oauth' as const, buckets: [...buckets] } : undefined;
  // Buckets come before any other key source.
  if (auth) for (const source of KEY_SOURCES) delete settings[source];
  const loaded = { provider, model, modelParams, ephemeralSettings: settings, ...(auth && { auth }) };
  // A key written into the file is not copied on into the settings and the profiles saved from them.
  const keyName = settings['auth-key'] && (await storeUnnamedKey(session, settings['auth-key'], provider));
  await changeForeground(session, () => (keyName ? withSetting(loaded, 'auth-key-name', keyName) : loaded));
}

/** Without a name, there is no default. */
export function setDefaultProfile({ store }: Session, name: string | undefined): Promise<void> {
  return withStoreLock(store.folders, async () => {
    const defaultProfile = name === undefined ? undefined : (await getEntry(store, PROFILES, name)).name;
    await changeUserSettings(store.folders, (settings) => Object.assign(settings, { defaultProfile }));
  });
}

export async function deleteProfile(session: Session, name: string, scope?: Scope): Promise<void> {
  const slot = await getSlot(session.store, PROFILES, name, scope);
  await deleteUnused(session, PROFILES, slot, async (store) => {
    // Whatever is bound to the project's profile falls back on the user's of that name.
    if (slot.layer.scope === 'project' && (await findSlot(store, PROFILES, name, 'user'))) return [];
    return [
      ...(await usersAmong(store, SUBAGENTS, name, (subagent) => [subagent.profile])),
      ...(await balancersOver(store, name)),
      ...settingsUsing(await readUserSettings(store.folders), name),
    ];
  });
}

function settingsUsing(settings: Settings, name: string): string[] {
  const { teams = {}, advisorProfile, childProfiles = [], routing = {} } = settings;
  const ranked = Object.values(routing).flatMap((table) => Object.values(table).flat());
  const users: Record<string, (string | null | undefined)[]> = {
    ...Object.fromEntries(Object.entries(teams).map(([team, roles]) => [`team "${team}"`, Object.values(roles)])),
    'the advisorProfile setting': [advisorProfile],
    'the childProfiles setting': childProfiles,
    'the modelProfiles setting': modelProfilesOf(settings).map(({ profile }) => profile),
    'the routing setting': ranked.map((one) => (typeof one === 'string' ? one : one.profile)),
    'the default profile setting (/profile set-default none)': [settings.defaultProfile],
  };
  return Object.keys(users).filter((user) => users[user]?.some((profile) => sameName(profile ?? '', name)));
}
