import { relative, resolve } from 'node:path';
import {
  MIB,
  projectRoot,
  readText,
  type Settings,
  type SettingsInForce,
  sameName,
  UsageError,
  unknownName,
} from '@errand/core';
import { isOpenFile, realPathOf } from '../real-paths.ts';
import type { Scene } from '../task/scene.ts';

const DEFAULT_CAPS = { maxDepth: 1, maxChildren: 32, maxFollowUps: 32, advisorUses: 3 } as const;

/** The weightiest trusted file's value. */
export function trustedSetting<K extends keyof Settings>({ files }: SettingsInForce, key: K): Settings[K] {
  return files.findLast(({ trusted, value }) => trusted && value[key] !== undefined)?.value[key];
}

/** A project that isn't trusted can lower a cap, and not raise it. */
export function capOf(inForce: SettingsInForce, key: keyof typeof DEFAULT_CAPS): number {
  const strangers = inForce.files.flatMap(({ trusted, value }) => (trusted ? [] : (value[key] ?? [])));
  return Math.min(trustedSetting(inForce, key) ?? DEFAULT_CAPS[key], ...strangers);
}

/** The profile for each role in the team that is chosen, if one is. */
export async function teamOf(
  inForce: SettingsInForce,
  typed: string | undefined,
): Promise<Readonly<Record<string, string>>> {
  const name = typed ?? trustedSetting(inForce, 'team');
  if (name === undefined) return {};
  const teams = new Map(
    inForce.files.flatMap(({ trusted, value }) => (trusted ? Object.entries(value.teams ?? {}) : [])),
  );
  const team = [...teams].find(([known]) => sameName(known, name))?.[1];
  if (!team)
    throw new UsageError(
      `${await unknownName('team', name, [...teams.keys()])} To save one: /subagent team NAME PROFILE`,
    );
  return team;
}

/** The extra files that the settings give a role, as sections of its prompt. */
export async function contextFiles({ inForce, cwd, store }: Scene, role: string | undefined): Promise<string[]> {
  const sections: string[] = [];
  for (const { value, trusted, baseFolder } of role === undefined ? [] : inForce.files) {
    for (const name of value.contextFiles?.[role as string] ?? []) {
      const root = projectRoot(baseFolder ?? cwd);
      const path = resolve(baseFolder ?? root, name);
      // Even a name that the user chose is the checkout's to point elsewhere.
      const isUsers = trusted && path === realPathOf(path);
      const committed = baseFolder && store.projects.find((layer) => layer.baseFolder === baseFolder)?.readNamed;
      try {
        if (!committed && !isUsers && !isOpenFile(root, realPathOf(path)))
          throw new UsageError('It is outside the project, or may be private.');
        sections.push(`Context, from ${relative(cwd, path)}:\n\n${await (committed || readText)(path, MIB / 4)}`);
      } catch (error) {
        if (!(error instanceof UsageError)) throw error;
        store.warn(`Left the context file ${name} out of the prompt. ${error.message}`);
      }
    }
  }
  return sections;
}
