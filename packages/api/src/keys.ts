import {
  getSlot,
  KEY_SOURCES,
  KEYS,
  listEntries,
  listSlots,
  PROFILES,
  sameName,
  settingsOf,
  slotToSave,
  UsageError,
  without,
  withStoreLock,
  writeEntry,
} from '@errand/core';
import { changeForeground, withSetting } from './foreground.ts';
import { type Session, userSettings } from './session.ts';
import { deleteUnused, usersAmong } from './users.ts';

export function cleanKey(typed: string, command = '/key'): string {
  const key = typed.trim();
  if (key === '')
    throw new UsageError(`The key is empty. Type it at the prompt, or pipe it in: printenv MY_KEY | errand ${command}`);
  if (/[^\x21-\x7e]/.test(key))
    throw new UsageError('That holds spaces, several lines or unusual characters. Give the key alone.');
  return key;
}

/** Stores a key under a name, replacing any key of that name. `read` is called once the name is known to be good. */
export async function saveKey({ store }: Session, name: string, read: () => Promise<string>): Promise<string> {
  await slotToSave(store, KEYS, name, 'user');
  const key = cleanKey(await read());
  return withStoreLock(store.folders, async () => {
    const { slot } = await slotToSave(store, KEYS, name, 'user');
    await writeEntry(store, KEYS, slot, { version: 1, key });
    return slot.name;
  });
}

/** Each different key gets a name of its own, so that a later /key never changes a profile that was saved earlier. */
export async function storeUnnamedKey(session: Session, typed: string, provider = 'key'): Promise<string> {
  const key = cleanKey(typed);
  const prefix = `${provider.replace(/[^\w.-]/g, '-')}-`;
  const entries = await listEntries(session.store, KEYS);
  const same = entries.find((entry) => 'value' in entry && entry.value.key === key && entry.name.startsWith(prefix));
  return same?.name ?? saveKey(session, prefix + Math.random().toString(36).slice(2, 10), async () => key);
}

/** Stores a key and makes it the foreground's. */
export async function setKey(session: Session, typed: string): Promise<string> {
  return loadKey(session, await storeUnnamedKey(session, typed, (await userSettings(session)).foreground?.provider));
}

export async function loadKey(session: Session, typed: string): Promise<string> {
  const { name } = await getSlot(session.store, KEYS, typed);
  await changeForeground(session, (foreground) => withSetting(foreground, 'auth-key-name', name));
  return name;
}

export function clearKey(session: Session): Promise<void> {
  return changeForeground(session, (foreground) => ({
    ...without(foreground, ['auth']),
    ephemeralSettings: without(foreground.ephemeralSettings, KEY_SOURCES),
  }));
}

export async function listKeys({ store }: Session): Promise<string[]> {
  return (await listSlots(store, KEYS)).map((slot) => slot.name);
}

export async function deleteKey(session: Session, name: string): Promise<void> {
  await deleteUnused(session, KEYS, await getSlot(session.store, KEYS, name), (store) =>
    usersAmong(store, PROFILES, name, (profile) => [settingsOf(profile)['auth-key-name']]),
  );
  const loaded = (await userSettings(session)).foreground?.ephemeralSettings?.['auth-key-name'];
  if (loaded && sameName(loaded, name)) await clearKey(session);
}
