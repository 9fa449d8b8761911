import {
  type Kind,
  listSlots,
  parseJson,
  removeEntry,
  type Slot,
  type Store,
  sameName,
  UsageError,
} from '@errand/core';
import { changeStore } from './change.ts';
import type { Session } from './session.ts';

const MOST_NAMED = 50;

/** An entry whose file may hold some name. A broken one has no value, and is given only if it surely holds the name. */
export interface Mention<T> {
  name: string;
  value: T | undefined;
}

/** Only escapes could spell a name in another way than this, so most files needn't be parsed. */
export async function entriesMentioning<T>(store: Store, kind: Kind<T>, name: string): Promise<Mention<T>[]> {
  const quoted = JSON.stringify(name.toLowerCase());
  const mentions: Mention<T>[] = [];
  for (const { name, path, layer } of await listSlots(store, kind)) {
    const text = await layer.read(path).catch(() => '');
    const isPlain = text.toLowerCase().includes(quoted);
    if (!isPlain && !text.includes('\\u')) continue;
    const value = await parseJson(text, path, kind.shape).catch(() => undefined);
    if (isPlain || value !== undefined) mentions.push({ name, value });
  }
  return mentions;
}

/** Names the entries that refer to `name`. A broken file can't be asked, so it counts if it mentions the name. */
export async function usersAmong<T>(
  store: Store,
  kind: Kind<T>,
  name: string,
  references: (value: T) => readonly (string | undefined)[],
): Promise<string[]> {
  return (await entriesMentioning(store, kind, name))
    .filter(({ value }) => value === undefined || references(value).some((other) => sameName(other ?? '', name)))
    .map((user) => `${kind.noun} "${user.name}"`);
}

/** Asks, and deletes an entry that nothing uses. */
export function deleteUnused(
  session: Session,
  { noun, home }: Kind<unknown>,
  slot: Slot,
  findUsers: (store: Store) => Promise<string[]> = async () => [],
): Promise<void> {
  const what = `${noun} "${slot.name}"`;
  return changeStore(session, async (store) => {
    const users = await findUsers(store);
    if (users.length > 0) {
      const more = users.length > MOST_NAMED ? ` and ${users.length - MOST_NAMED} more` : '';
      throw new UsageError(
        `The ${what} is used by ${users.slice(0, MOST_NAMED).join(', ')}${more}. Change or delete those first.`,
      );
    }
    return {
      questions: [`Delete the ${what}${home === 'config' ? ` (${slot.path})` : ''}?`],
      make: async () => removeEntry(slot),
    };
  });
}
