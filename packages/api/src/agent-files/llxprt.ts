import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import {
  asText,
  changeUserSettings,
  isBalancer,
  KEYS,
  PROFILES,
  type Profile,
  parseJson,
  readUserSettings,
  requireProvider,
  settingsOf,
  UsageError,
  without,
  withStoreLock,
} from '@errand/core';
import { SUBAGENTS, type Subagent, withinLimits } from '@errand/subagents';
import { cleanKey } from '../keys.ts';
import type { Session } from '../session.ts';
import {
  filesIn,
  type LlxprtSettings,
  llxprtFolder,
  llxprtSettings,
  providerAlias,
  readDocument,
} from './llxprt-folder.ts';
import { admitter, confirmGrants, failure, type Imported, stamped } from './newcomers.ts';

interface Found<T> {
  name: string;
  path: string;
  value: T;
}

/** The name that each of LLxprt Code's profiles has here. */
type Renamed = Map<string, string>;

function nameHere(renamed: Renamed, name: string): string {
  const here = renamed.get(name);
  if (here === undefined) throw new UsageError(`it needs the profile "${name}", which was not imported.`);
  return here;
}

/** Brings over LLxprt Code's profiles, keys, subagents and tool lists. Nothing of the user's is overwritten. */
export async function importLlxprt(session: Session, typed: string | undefined): Promise<Imported[]> {
  const { store } = session;
  const folder = await llxprtFolder(session, typed);
  const settingsPath = join(folder, 'settings.json');
  const theirs = await llxprtSettings(settingsPath);
  const results: Imported[] = [];
  const attempt = (kind: string, from: string, step: () => Promise<unknown>): Promise<unknown> =>
    step().catch((error: unknown) => results.push(failure(kind, from, error)));

  const [profiles, subagents]: [Found<Profile>[], Found<Subagent>[]] = [[], []];
  for (const file of filesIn(join(folder, 'profiles')))
    await attempt('profile', file.path, async () =>
      profiles.push({ ...file, value: await readDocument(file.path, PROFILES.shape) }),
    );
  for (const file of filesIn(join(folder, 'subagents')))
    await attempt('subagent', file.path, async () =>
      subagents.push({ ...file, value: await readDocument(file.path, SUBAGENTS.shape) }),
    );
  for (const [name, definition] of Object.entries(theirs.definitions)) {
    const path = `${settingsPath} (${name})`;
    await attempt('subagent', path, async () =>
      subagents.push({ name, path, value: await parseJson(JSON.stringify(definition), path, SUBAGENTS.shape) }),
    );
  }
  await confirmGrants(session, subagents);

  await withStoreLock(store.folders, async () => {
    const unmet = await adoptLists(session, settingsPath, theirs.lists, results);
    const renamed: Renamed = new Map();
    const [admitProfile, admitKey, admitSubagent] = [
      await admitter(store, PROFILES),
      await admitter(store, KEYS),
      await admitter(store, SUBAGENTS),
    ];
    for (const { name, path, value } of profiles.sort(
      (a, b) => Number(isBalancer(a.value)) - Number(isBalancer(b.value)),
    )) {
      await attempt('profile', path, async () => {
        const profile = await translated(session, folder, { name, path, value }, renamed);
        const { 'auth-key': literal, ...settings } = settingsOf(profile);
        if (literal) {
          const key = await admitKey(path, `llxprt-${name}`, () => ({ version: 1, key: cleanKey(literal) }));
          settings['auth-key-name'] = key.name;
          results.push(key);
        }
        const saved = await admitProfile(path, name, () => ({ ...profile, ephemeralSettings: settings }));
        renamed.set(name, saved.name);
        results.push(saved);
      });
    }
    for (const { name, path, value } of subagents) {
      await attempt('subagent', path, async () => {
        const bound = {
          ...withinLimits(value, [unmet]),
          ...(value.profile && { profile: nameHere(renamed, value.profile) }),
        };
        results.push(await admitSubagent(path, name, (free) => stamped(free, bound)));
      });
    }
    const defaultProfile = renamed.get(asText(theirs.defaultProfile));
    if (defaultProfile && !(await readUserSettings(store.folders)).defaultProfile) {
      await changeUserSettings(store.folders, (settings) => Object.assign(settings, { defaultProfile }));
      results.push({ kind: 'setting', from: settingsPath, name: 'defaultProfile', status: 'imported' });
    }
  });
  return results;
}

/** Sets the tool lists that the user hasn't. It returns the others, which the imported subagents must then carry. */
async function adoptLists(
  { store }: Session,
  from: string,
  lists: LlxprtSettings['lists'],
  results: Imported[],
): Promise<{ allowed?: string[]; disabled?: string[] }> {
  const own = await readUserSettings(store.folders);
  const unmet: { allowed?: string[]; disabled?: string[] } = {};
  for (const [name, side] of [
    ['coreTools', 'allowed'],
    ['excludeTools', 'disabled'],
  ] as const) {
    const [list, about] = [lists[name], { kind: 'setting', from, name }];
    if (!list || (list.length === 0 && side === 'disabled')) continue;
    if (isDeepStrictEqual(own[name], list)) results.push({ ...about, status: 'unchanged' });
    else if (own[name]) {
      unmet[side] = list;
      results.push({
        ...about,
        status: 'skipped',
        reason: `You have your own "${name}", so each imported subagent carries LLxprt Code's.`,
      });
    } else {
      await changeUserSettings(store.folders, (settings) => Object.assign(settings, { [name]: list }));
      results.push({ ...about, status: 'imported' });
    }
  }
  return unmet;
}

async function translated(
  session: Session,
  folder: string,
  { name, value }: Found<Profile>,
  renamed: Renamed,
): Promise<Profile> {
  if (isBalancer(value)) return { ...value, profiles: value.profiles.map((member) => nameHere(renamed, member)) };
  if ('loadBalancer' in value)
    throw new UsageError('its members are inline. Save each as a profile, then use /profile save loadbalancer.');
  const alias = await providerAlias(session, folder, value.provider);
  const provider = await requireProvider(asText(alias?.baseProvider) || value.provider);
  const settings = settingsOf(value);
  const [url, variable] = [asText(alias?.['base-url']), asText(alias?.apiKeyEnv)];
  const hasKey = settings['auth-key'] ?? settings['auth-keyfile'] ?? settings['auth-key-name'];
  if (!settings['auth-key'] && settings['auth-key-name'])
    session.warn(
      `The profile "${name}" has its key in LLxprt Code's keyring. Add it with /key save ${settings['auth-key-name']}`,
    );
  if (value.auth?.type === 'oauth')
    session.warn(`The profile "${name}" uses a login, which stays with LLxprt Code. See /auth ${provider}.`);
  const inherited = { ...(url && { 'base-url': url }), ...(variable && !hasKey && { 'auth-key-env': variable }) };
  // The literal key comes first in LLxprt Code, so the other sources would never have been used.
  const own = settings['auth-key'] ? without(settings, ['auth-keyfile', 'auth-key-env']) : settings;
  return { ...value, provider, ephemeralSettings: { ...inherited, ...own } };
}
