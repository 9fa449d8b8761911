import { realpathSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import {
  remembered,
  renewedSecrets,
  type Settings,
  type SettingsInForce,
  type Store,
  settingsInForce,
  smallestLimit,
  storeAt,
  storeAtCommit,
  UsageError,
} from '@errand/core';
import { STANDING_LIMITS } from '@errand/runner';
import { type Redactor, SharedTree, type ToolSetup } from '@errand/tools';
import type { Session } from '../session.ts';
import { FollowingRedactor, learnSecrets } from './known-secrets.ts';

/** What holds for every step that works in one folder. */
export interface Scene {
  session: Session;
  cwd: string;
  store: Store;
  /** The user's, with any standing limit that the project lowers. */
  settings: Settings;
  inForce: SettingsInForce;
  redactor: Redactor;
  keyFiles: string[];
  /** The run's, whatever the folder. */
  tree: SharedTree;
}

/** Returns a function that gives the scene of a folder, reading each once. They share the run's one redactor. */
export function scenes(
  session: Session,
  settings: Settings,
  projectRef: string | undefined,
): (folder: string | undefined) => Promise<Scene> {
  const redactor = new FollowingRedactor(renewedSecrets(session.store.folders));
  const tree = new SharedTree();
  const known = new Map<string, Promise<Scene>>();
  async function read(cwd: string): Promise<Scene> {
    const store =
      projectRef === undefined ? storeAt(session.store, cwd) : await storeAtCommit(session.store, cwd, projectRef);
    const inForce = await settingsInForce(store, settings);
    const keyFiles = await learnSecrets(store, session.env, settings, inForce.services, redactor);
    const lowest = STANDING_LIMITS.map((key) => [key, smallestLimit(inForce.files.map(({ value }) => value[key]))]);
    return {
      session,
      cwd,
      store,
      settings: { ...settings, ...Object.fromEntries(lowest) },
      inForce,
      redactor,
      keyFiles,
      tree,
    };
  }
  return (folder) => {
    const cwd = workingFolder(session.cwd, folder);
    return remembered(known, cwd, () => read(cwd));
  };
}

function workingFolder(from: string, typed: string | undefined): string {
  if (typed === undefined) return from;
  const path = resolve(from, typed);
  if (typed === '' || !statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
    throw new UsageError(`--cwd "${typed}" is not a folder. Check the path.`);
  }
  return realpathSync(path);
}

/** What tools are made from, for a step that works in the scene's own folder. */
export function setupOf(scene: Scene, { policy, shell }: Pick<ToolSetup, 'policy' | 'shell'>): ToolSetup {
  const { session, store, cwd, inForce, redactor, keyFiles } = scene;
  const { env, warn } = session;
  return { cwd, env, warn, folders: store.folders, policy, shell, services: inForce.services, redactor, keyFiles };
}
