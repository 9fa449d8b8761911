import { realpathSync } from 'node:fs';
import {
  changeUserSettings,
  type Environment,
  type ModelAccess,
  openStore,
  readUserSettings,
  type Settings,
  type Store,
  storedKey,
  withStoreLock,
} from '@errand/core';
import type { CustomTool } from './library/types.ts';

export interface SessionOptions {
  cwd: string;
  env: Environment;
  /** Whether a change of the foreground is stored, as a lone shell command's is, or lasts only for this session. */
  storesForeground: boolean;
  warn(message: string): void;
  /** Asks before something that can't be taken back, and rejects unless the user agrees. */
  confirm(question: string): Promise<void>;
  /** Whether `confirm` would now agree to anything, so that a change needn't stop to ask. */
  agreesToAll?(): boolean;
}

/** One user's way into errand. Every function of the library takes one. */
export interface Session extends SessionOptions {
  store: Store;
  /** The settings with this session's own changes, once it has made one. */
  draft?: Settings;
  /** A library caller's own tools, for every step. */
  customTools?: Record<string, CustomTool> | undefined;
}

export async function openSession(options: SessionOptions): Promise<Session> {
  const cwd = realpathSync(options.cwd);
  return { ...options, cwd, store: await openStore(cwd, options.env, options.warn) };
}

export async function userSettings({ store, draft }: Session): Promise<Settings> {
  const stored = await readUserSettings(store.folders);
  return draft ? { ...draft, defaultProfile: stored.defaultProfile ?? null } : stored;
}

export async function changeSettings(session: Session, change: (settings: Settings) => void): Promise<void> {
  const { folders } = session.store;
  if (session.storesForeground) return withStoreLock(folders, () => changeUserSettings(folders, change));
  session.draft ??= await readUserSettings(folders);
  change(session.draft);
}

export function modelAccess({ env, store, warn }: Session): ModelAccess {
  return { env, warn, store, folders: store.folders, storedKey: (name) => storedKey(store, name) };
}
