import { type Entry, type Kind, listedOnce, type Slot, type Store, withStoreLock, writeEntry } from '@errand/core';
import type { Session } from './session.ts';

/** A change to the store that has been checked, and not yet made. */
export interface Change<T> {
  /** What the user must agree to first. */
  questions: readonly string[];
  make(): Promise<T>;
}

export interface Saved {
  name: string;
  path: string;
  replaced: boolean;
}

/**
 * Plans a change and makes it, under one hold of the store's lock. A question is asked outside the lock, and the change
 * is then planned again, so that an answer never stands for more than was asked.
 */
export async function changeStore<T>(
  session: Session,
  plan: (store: Store) => Promise<Change<T>>,
  agreed: readonly string[] = [],
): Promise<T> {
  const outcome = await withStoreLock<{ open: string[] } | { made: T }>(session.store.folders, async () => {
    const { questions, make } = await plan(listedOnce(session.store));
    const open = session.agreesToAll?.() ? [] : questions.filter((question) => !agreed.includes(question));
    return open.length > 0 ? { open } : { made: await make() };
  });
  if ('made' in outcome) return outcome.made;
  for (const question of outcome.open) await session.confirm(question);
  return changeStore(session, plan, [...agreed, ...outcome.open]);
}

/** A save replaces all that an entry says. `$schema` belongs to the file, for its editor, and so it stays. */
export async function saveEntry<T extends Record<string, unknown>>(
  store: Store,
  kind: Kind<T>,
  { slot, previous }: { slot: Slot; previous?: Entry<T> },
  value: T,
): Promise<Saved> {
  const $schema = previous?.value.$schema;
  await writeEntry(store, kind, slot, $schema === undefined ? value : { $schema, ...value });
  return { name: slot.name, path: slot.path, replaced: previous !== undefined };
}
