import {
  boundProfile,
  changeUserSettings,
  checkNewName,
  findSlot,
  LABEL,
  readEntry,
  type Scope,
  type Store,
  sameName,
  UsageError,
  unknownName,
  withStoreLock,
} from '@errand/core';
import { ROLE_NAMES, SUBAGENTS } from '@errand/subagents';
import { type Change, changeStore, type Saved } from '../change.ts';
import type { Session } from '../session.ts';
import { planSubagent } from '../subagents.ts';

/** Reads `ROLE=PROFILE` pairs, checking both halves. */
async function profilesByRole(
  store: Store,
  pairs: readonly string[],
  roles: readonly string[],
  scope: Scope,
): Promise<Record<string, string>> {
  const profiles: Record<string, string> = {};
  for (const pair of pairs) {
    const [, typed, profile] = /^([^=]+)=(.+)$/.exec(pair) ?? [];
    if (typed === undefined || profile === undefined)
      throw new UsageError(`--for takes ROLE=PROFILE, such as code=fast, not "${pair}".`);
    const role = typed.toLowerCase().replace('-', '_');
    if (!roles.includes(role)) throw new UsageError(await unknownName('role', typed, roles));
    profiles[role] = (await boundProfile(store, profile, scope)).name;
  }
  return profiles;
}

/** Saves a subagent for each role. One that has the role already only changes profile, and no other is replaced. */
export function initTeam(
  session: Session,
  profile: string,
  pairs: readonly string[],
  scope: Scope = 'user',
): Promise<Saved[]> {
  return changeStore(session, async (store) => {
    const profiles = await profilesByRole(store, pairs, ROLE_NAMES, scope);
    await boundProfile(store, profile, scope);
    const saves: Change<Saved>[] = [];
    for (const role of ROLE_NAMES) {
      const slot = await findSlot(store, SUBAGENTS, role, scope);
      const previous = slot && (await readEntry(SUBAGENTS, slot));
      if (previous && (previous.value.role !== role || !previous.trusted)) {
        session.warn(
          `Left the subagent "${role}" as it is. To give it the role: /subagent save ${role} ${profile} --role ${role}`,
        );
        continue;
      }
      const draft = { name: role, profile: profiles[role] ?? profile, role, scope, base: previous?.value };
      saves.push(await planSubagent(store, { ...draft, mode: 'manual' }));
    }
    return {
      questions: saves.flatMap(({ questions }) => questions),
      async make() {
        const saved: Saved[] = [];
        for (const { make } of saves) saved.push(await make());
        return saved;
      },
    };
  });
}

/** Stores which profile each role runs on under a name. Without any profile, removes the team. */
export function saveTeam(
  { store }: Session,
  name: string,
  profile: string | undefined,
  pairs: readonly string[],
): Promise<Record<string, string>> {
  checkNewName('team', name, LABEL);
  return withStoreLock(store.folders, async () => {
    const team = await profilesByRole(
      store,
      [...(profile === undefined ? [] : [`default=${profile}`]), ...pairs],
      [...ROLE_NAMES, 'advisor', 'default'],
      'user',
    );
    await changeUserSettings(store.folders, (settings) => {
      const others = Object.entries(settings.teams ?? {}).filter(([known]) => !sameName(known, name));
      settings.teams = Object.fromEntries(Object.keys(team).length > 0 ? [...others, [name, team]] : others);
    });
    return team;
  });
}
