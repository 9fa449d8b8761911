import { KEYS, listSlots, PROFILES, PROVIDER_NAMES, SETTING_NAMES } from '@errand/core';
import { runIds } from '@errand/runner';
import type { Session } from './session.ts';

const KINDS = { profile: PROFILES, key: KEYS } as const;

export type NameKind = keyof typeof KINDS | 'subagent' | 'run' | 'provider' | 'setting';

/** The names that can stand for something, for completion and for choosing. It opens only other tools' agent files. */
export async function knownNames({ store }: Session, kind: NameKind): Promise<readonly string[]> {
  if (kind === 'provider') return PROVIDER_NAMES;
  if (kind === 'setting') return SETTING_NAMES;
  if (kind === 'run') return runIds(store.folders).slice(0, 50);
  if (kind === 'subagent') return (await (await import('./agent-files/catalogue.ts')).openCatalogue(store)).names;
  return [...new Set((await listSlots(store, KINDS[kind])).map((slot) => slot.name))];
}
