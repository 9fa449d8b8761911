import { type Entry, type Kind, listEntries, type Scope, type Store } from '@errand/core';

export interface Listed {
  name: string;
  scope: Scope;
  path: string;
  trusted?: boolean;
  /** Set, in place of the other details, when the file is broken. */
  error?: string;
}

export function whereabouts({ name, layer, path, trusted }: Entry<unknown>): Listed {
  return { name, scope: layer.scope, path, trusted };
}

/** One row for each file. Broken files are listed too, and warned about. */
export async function listing<T, Row>(
  store: Store,
  kind: Kind<T>,
  details: (value: T) => Row,
): Promise<(Listed & Partial<Row>)[]> {
  return (await listEntries(store, kind)).map((entry) => {
    if ('value' in entry) return { ...whereabouts(entry), ...details(entry.value) };
    store.warn(entry.error);
    return { name: entry.name, scope: entry.layer.scope, path: entry.path, error: entry.error } as Listed &
      Partial<Row>;
  });
}
