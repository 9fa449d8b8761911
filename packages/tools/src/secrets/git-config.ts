import { readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { errorCode, MIB, readBytes, tooLarge, whileUnchanged } from '@errand/core';
import { entryAt, foldersAbove, follow, realPath } from '../files/links.ts';

export interface GitConfig {
  path: string;
  /** Its text without the credentials, when it has any. */
  cleaned: string | undefined;
  /** The files of `git credential-store` that it names. */
  stores: string[];
  /** Its `core.hooksPath`, as written. */
  hooks: string[];
}

const HEADER = /^\s*\[(?:[^\]"]|"(?:[^"\\]|\\.)*")*\]/;
const SECRET_ENTRY = /^[\s#;]*(extraheader|helper|[\w-]*(token|password|pass|secret|key))\s*=/i;
const USER_IN_URL = /(?<=(?:https?|ftps?|socks\w{0,2}):\/\/)[^/\s]*@/gi;

export const LARGEST_CONFIG: number = 2 * MIB;

/** What errand can't read, no tool can. One that is too large is an error, since it may hold or name credentials. */
function textOf(path: string): string {
  const entry = entryAt(path);
  if (!entry?.isFile()) return '';
  if (entry.size > LARGEST_CONFIG) throw tooLarge(path, LARGEST_CONFIG);
  try {
    return readBytes(path, LARGEST_CONFIG).toString();
  } catch (error) {
    // A passing fault, such as too many open files, says nothing of what the file holds.
    if (/^(EACCES|EPERM|ENOENT)$/.test(errorCode((error as Error).cause) ?? '')) return '';
    throw error;
  }
}

/** Each line as its section's header, if it has one, and the rest. A backslash continues any line but a comment. */
function linesOf(text: string): { header: string; entry: string }[] {
  return text
    .replace(/^[ \t\ufeff]*[#;].*|\\(\r?\n|.)/gm, (part) => (part.endsWith('\n') ? '' : part))
    .split('\n')
    .map((line) => {
      const header = HEADER.exec(line)?.[0] ?? '';
      return { header, entry: line.slice(header.length) };
    });
}

export function withoutCredentials(text: string): string | undefined {
  const lines = linesOf(text);
  const cleaned = lines
    .map(({ header, entry }) => (header + (SECRET_ENTRY.test(entry) ? '' : entry)).replace(USER_IN_URL, ''))
    .join('\n');
  return cleaned === lines.map(({ header, entry }) => header + entry).join('\n') ? undefined : cleaned;
}

function valuesOf(text: string, key: string): string[] {
  const pattern = new RegExp(`^\\s*${key}\\s*=((?:"(?:[^"\\\\]|\\\\.)*"|[^"#;])*)`, 'i');
  return linesOf(text).flatMap(
    ({ entry }) =>
      pattern
        .exec(entry)?.[1]
        ?.trim()
        .replace(/\\(.)|"/g, '$1') ?? [],
  );
}

/** Each call of a file tool asks again. The paths are as they are written. */
const configAt = whileUnchanged((path) => {
  const text = textOf(path);
  return {
    cleaned: withoutCredentials(text),
    stores: valuesOf(text, 'helper').flatMap((helper) => /--file[= ]\s*'?([^\s']+)/.exec(helper)?.[1] ?? []),
    hooks: valuesOf(text, 'hookspath'),
    includes: /\[include/i.test(text) ? valuesOf(text, 'path') : [],
  };
});

/** These files, whose folders are no links, and all that they include, whatever the condition, and even if missing. */
export function readConfigs(files: readonly string[], home: string): GitConfig[] {
  const configs = new Map<string, GitConfig>();
  const visit = (file: string, path: string): void => {
    if (configs.has(path)) return;
    const { cleaned, stores, hooks, includes } = configAt(path);
    const located = (value: string): string => resolve(dirname(file), value.replace(/^~(?=\/)/, home));
    configs.set(path, { path, cleaned, stores: stores.map(located).map(realPath), hooks });
    for (const included of includes.map(located)) visit(included, realPath(included));
  };
  for (const file of files) visit(file, follow(dirname(file), basename(file), true).end);
  return [...configs.values()];
}

/** Whether git would take a folder with these entries for a repository, and obey its config. */
export const isBareRepository = (has: (name: string) => boolean): boolean =>
  has('HEAD') && ((has('objects') && has('refs')) || has('commondir'));

/** The nearest folder that has a `.git`, from this one up. */
export function repositoryOf(folder: string): string | undefined {
  return [folder, ...foldersAbove(folder)].find((one) => entryAt(join(one, '.git')));
}

/** Where a `.git` leads: the work tree's own git folder, and then the one that it shares, if that is another. */
export function gitFolders(dotGit: string): string[] {
  const pointer = /^gitdir: (.*)/.exec(textOf(dotGit))?.[1];
  const own = realPath(pointer ? resolve(dirname(dotGit), pointer) : dotGit);
  const common = textOf(join(own, 'commondir')).trim();
  return common ? [own, realPath(resolve(own, common))] : [own];
}

/** Whether a git folder names this work tree in return. A `.git` file alone could point at anyone's repository. */
export function pointsBack(gitFolder: string, workTree: string): boolean {
  const named = [
    dirname(textOf(join(gitFolder, 'gitdir')).trim()),
    ...valuesOf(textOf(join(gitFolder, 'config')), 'worktree'),
  ];
  const [, common = dirname(dirname(gitFolder))] = gitFolders(gitFolder);
  return (
    common === dirname(dirname(gitFolder)) && named.some((path) => realPath(resolve(gitFolder, path)) === workTree)
  );
}

function subfolders(folder: string): string[] {
  try {
    const entries = entryAt(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
    return entries.filter((entry) => entry.isDirectory()).map(({ name }) => join(folder, name));
  } catch {
    return [];
  }
}

/** The config files of a git folder, its work trees and its submodules. */
export function configFilesIn(folder: string): string[] {
  const own = ['config', 'config.worktree'].map((name) => join(folder, name)).filter((file) => entryAt(file)?.isFile());
  // A submodule's name may hold slashes.
  const nested = (one: string): string[] =>
    entryAt(join(one, 'HEAD')) ? configFilesIn(one) : subfolders(one).flatMap(nested);
  const others = ['modules', 'worktrees'].flatMap((name) => subfolders(join(folder, name))).flatMap(nested);
  // Either of those two folders may be a link.
  return [...own, ...others.map(realPath)];
}
