import { KEYS, listSlots, PROFILES, PROVIDER_NAMES, SETTING_NAMES } from '@errand/core';
import { runIds } from '@errand/runner';
import { SUBAGENTS } from '@errand/subagents';
import type { Session } from './session.ts';

const KINDS = { profile: PROFILES, subagent: SUBAGENTS, key: KEYS } as const;

export type NameKind = keyof typeof KINDS | 'run' | 'provider' | 'setting';

/** The names that can stand for something, for completion and for choosing. It opens no file. */
export async function knownNames({ store }: Session, kind: NameKind): Promise<readonly string[]> {
  if (kind === 'provider') return PROVIDER_NAMES;
  if (kind === 'setting') return SETTING_NAMES;
  if (kind === 'run') return runIds(store.folders).slice(0, 50);
  return [...new Set((await listSlots(store, KINDS[kind])).map((slot) => slot.name))];
}
