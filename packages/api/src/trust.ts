import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import {
  asFields,
  DOCUMENT_LIMIT,
  decodeText,
  isFields,
  isInside,
  isTrusted,
  jsonOrNothing,
  listEntries,
  maskSecrets,
  PROFILES,
  projectRoot,
  readProjectSettings,
  readTrust,
  setTrust,
  UsageError,
  withStoreLock,
} from '@errand/core';
import { SUBAGENTS } from '@errand/subagents';
import type { Session } from './session.ts';
import { inCheckout } from './task/committed.ts';
import { bytesOf } from './task/inputs.ts';

export interface ProjectFile {
  path: string;
  trusted: boolean;
  /** What trusting the file lets it decide. */
  grants: unknown;
  /** The content that was shown, which is the content that gets trusted. */
  text: string;
}

/**
 * A file's author chooses its names, and so could have anything masked. Only a bare key is left out here: an address,
 * a command or a variable is what the reader must judge.
 */
function forReview(value: unknown, masked: unknown): unknown {
  if (typeof value === 'string') return /^(\w+ )?[\w.+/=~-]+$/.test(value) ? masked : value;
  if (!isFields(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, inner]) => [key, forReview(inner, (masked as Record<string, unknown>)[key])]),
  );
}

/** The path that a file's trust is kept under, however it was typed. */
function pathOf(session: Session, typed: string): string {
  const path = resolve(session.cwd, typed);
  const cwd = dirname(path);
  return (inCheckout(session, {}, path) ?? inCheckout(session, { cwd }, path))?.path ?? path;
}

/** A plan or an agent file, to be trusted by itself. */
export async function planFile(session: Session, typed: string): Promise<ProjectFile> {
  const { store, cwd } = session;
  const path = pathOf(session, typed);
  const text = decodeText(await bytesOf(typed, cwd, DOCUMENT_LIMIT, '/trust'), typed);
  if (/\.(md|toml)$/i.test(path) || 'systemPrompt' in asFields(jsonOrNothing(text)))
    return (await import('./agent-files/trustable.ts')).trustableAgentAt(session, typed);
  const isStored = store.projects.some(({ folder }) => isInside(folder, path));
  const stored = isStored && (await storedFiles(session)).find((file) => file.path === path);
  if (stored) return stored;
  const { parsePlan } = await import('./plan/parse.ts');
  return { path, text, grants: await parsePlan(text, typed), trusted: await isTrusted(store.folders, path, text) };
}

async function storedFiles({ store, warn }: Session): Promise<ProjectFile[]> {
  const files: ProjectFile[] = [];
  for (const layer of store.projects) {
    const settings = await readProjectSettings(layer);
    if (settings)
      files.push({
        path: settings.path,
        trusted: settings.trusted,
        text: settings.text,
        grants: settings.value,
      });
  }
  for (const entry of [
    ...(await listEntries(store, PROFILES, 'project')),
    ...(await listEntries(store, SUBAGENTS, 'project')),
  ]) {
    if ('value' in entry)
      files.push({
        path: entry.path,
        trusted: entry.trusted,
        text: entry.text,
        grants: forReview(entry.value, maskSecrets(entry.value)),
      });
    else warn(entry.error);
  }
  return files;
}

/** The project's errand files, with what each would be trusted for. */
export async function projectFiles(session: Session): Promise<ProjectFile[]> {
  const files = await storedFiles(session);
  files.push(...(await (await import('./agent-files/trustable.ts')).trustableAgents(session)));
  if (files.length === 0)
    throw new UsageError('This project has no errand files. They live in .errand/, from here up to the git root.');
  return files;
}

/** Trust is bound to each file's content, so it ends when the file changes. */
export async function trustFiles({ store, confirm }: Session, files: readonly ProjectFile[]): Promise<void> {
  await confirm('Trust these files to choose endpoints, key sources, commands and permissions?');
  await withStoreLock(store.folders, () => setTrust(store.folders, files));
}

/**
 * Forgets one file, or all of the project's, and gives their paths. No file is read, since one that is broken or on
 * another branch would otherwise come back trusted.
 */
export function revokeTrust(session: Session, typed: string | undefined): Promise<string[]> {
  const { folders } = session.store;
  const root = projectRoot(session.cwd);
  const isInOtherCheckout = (path: string): boolean => {
    const nearest = projectRoot(dirname(path));
    return nearest !== root && existsSync(join(nearest, '.git'));
  };
  return withStoreLock(folders, async () => {
    const known = Object.keys(await readTrust(folders));
    const paths =
      typed === undefined
        ? known.filter((path) => isInside(root, path) && !isInOtherCheckout(path))
        : [pathOf(session, typed)];
    if (typed !== undefined && !paths.some((path) => known.includes(path) || existsSync(path)))
      throw new UsageError(`There is no file "${typed}". Check the path.`);
    await setTrust(
      folders,
      paths.map((path) => ({ path })),
    );
    return paths;
  });
}
