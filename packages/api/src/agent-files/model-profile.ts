import {
  type Entry,
  listSlots,
  modelProfilesOf,
  PROFILES,
  type SettingsInForce,
  type Store,
  sameName,
} from '@errand/core';
import type { Subagent } from '@errand/subagents';

/** The profile for an agent that names none: the one mapped to its model, else the default, its parent's, or the user's only one. */
export async function profileForModel(
  store: Store,
  { value: { model } }: Entry<Subagent>,
  inForce: SettingsInForce,
  parents: string | undefined,
): Promise<string | undefined> {
  const mapped = inForce.files
    .flatMap(({ value, trusted }) => (trusted ? modelProfilesOf(value) : []))
    .findLast((pair) => model !== undefined && sameName(pair.model, model))?.profile;
  if (mapped || inForce.withheld.has('defaultProfile')) return mapped;
  const usual = inForce.defaultProfile ?? parents;
  const own = usual ? [] : (await listSlots(store, PROFILES)).filter(({ layer }) => layer.scope === 'user');
  const name = usual ?? (own.length === 1 ? own[0]?.name : undefined);
  if (name && model)
    store.warn(
      `No profile is mapped to the model "${model}", so "${name}" runs it. To choose: /set modelProfiles "${model}=PROFILE"`,
    );
  return name;
}
