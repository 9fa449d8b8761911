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

/** Names the entries that refer to `name`. A broken file can't be asked, so it counts if it mentions the name. */
export async function usersAmong<T>(
  store: Store,
  kind: Kind<T>,
  name: string,
  references: (value: T) => readonly (string | undefined)[],
): Promise<string[]> {
  const quoted = JSON.stringify(name.toLowerCase());
  const users: string[] = [];
  for (const slot of await listSlots(store, kind)) {
    const text = await slot.layer.read(slot.path).catch(() => '');
    const mentions = text.toLowerCase().includes(quoted);
    // Only escapes could spell the name in another way, so most files needn't be parsed.
    if (!mentions && !text.includes('\\u')) continue;
    const refers = await parseJson(text, slot.path, kind.shape).then(
      (value) => references(value).some((other) => sameName(other ?? '', name)),
      () => mentions,
    );
    if (refers) users.push(`${kind.noun} "${slot.name}"`);
  }
  return users;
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
