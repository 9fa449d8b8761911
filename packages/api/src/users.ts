import { type Kind, listEntries, type Store, UsageError } from '@errand/core';

const MOST_NAMED = 50;

/** Names the entries that refer to `name`. A broken file can't be asked, so it counts if it mentions the name. */
export async function usersAmong<T>(
  store: Store,
  kind: Kind<T>,
  name: string,
  references: (value: T) => readonly (string | undefined)[],
): Promise<string[]> {
  const wanted = name.toLowerCase();
  const users: string[] = [];
  for (const entry of await listEntries(store, kind)) {
    const refers =
      'value' in entry
        ? references(entry.value).some((other) => other?.toLowerCase() === wanted)
        : (await entry.layer.read(entry.path).catch(() => '')).toLowerCase().includes(JSON.stringify(wanted));
    if (refers) users.push(`${kind.noun} "${entry.name}"`);
  }
  return users;
}

export function refuseIfUsed(what: string, users: readonly string[]): void {
  if (users.length === 0) return;
  const more = users.length > MOST_NAMED ? ` and ${users.length - MOST_NAMED} more` : '';
  throw new UsageError(
    `The ${what} is used by ${users.slice(0, MOST_NAMED).join(', ')}${more}. Change or delete those first.`,
  );
}
