import { existsSync, mkdirSync, realpathSync } from 'node:fs';
import { chmod, copyFile, mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { basename, join, resolve, sep } from 'node:path';
import { PRIVATE_FOLDER, UsageError } from '@errand/core';
import { textIn } from './disk.ts';
import { leaveProbe, onOwnDisk } from './file-system.ts';
import { unmountLent } from './lending.ts';
import type { Repository } from './repository.ts';
import { checkOut, copyIndex, SET_ASIDE, type Tree } from './tree.ts';

/** A repository of its own that borrows the user's objects, so that an agent can commit and change nothing of the user's. */
export interface Copy extends Tree {
  /** The folders of objects that it borrows. */
  borrowed: string[];
}

/** The copy that is, or will be, in a folder. */
export function copyAt(repository: Repository, folder: string, base: string): Copy {
  const root = join(folder, 'tree', basename(repository.root));
  const borrowed = new Set([join(repository.common, 'objects')]);
  for (const objects of borrowed) {
    const lines = textIn(join(objects, 'info', 'alternates')).match(/^[^#\n].*/gm) ?? [];
    const others = lines.map((line) => resolve(objects, line));
    for (const other of others) if (existsSync(join(other, 'pack'))) borrowed.add(realpathSync(other));
  }
  const git = onOwnDisk(repository.git, root, folder);
  return {
    repository: { ...repository, git },
    root,
    index: join(folder, 'index'),
    state: folder,
    head: base,
    borrowed: [...borrowed],
  };
}

export const hasCopy = ({ root }: Copy): boolean => existsSync(root);

/** A folder to work in. It may be empty or ignored, and so not in the commit. A link would lead out of the copy. */
export function folderIn({ root }: Copy, subfolder: string): string {
  let folder = root;
  for (const name of ['', ...subfolder.split(sep)]) {
    folder = join(folder, name);
    mkdirSync(folder, { recursive: true });
    if (realpathSync(folder) !== folder) throw new UsageError(`In the copy, ${folder} is a link. Use another --cwd.`);
  }
  return folder;
}

export async function makeCopy(copy: Copy, commit: string, signal?: AbortSignal): Promise<void> {
  await removeCopy(copy.state);
  await fillCopy(copy, commit, signal);
}

export async function fillCopy(copy: Copy, commit: string, signal?: AbortSignal): Promise<void> {
  const { repository, root, index } = copy;
  const [excludes] = await Promise.all([
    repository
      .globalExcludes()
      .then(textIn)
      .catch(() => ''),
    checkOut(repository, commit, copy, signal),
  ]);
  await leaveProbe(copy.state);
  const { common, config, objectFormat } = repository;
  const own = join(root, '.git');
  for (const folder of ['objects/info', 'refs/heads', 'info']) await mkdir(join(own, folder), { recursive: true });
  const inherited = (key: string, otherwise: string): string => JSON.stringify(config.get(key) || otherwise);
  const files = {
    HEAD: 'ref: refs/heads/errand',
    'refs/heads/errand': commit,
    'objects/info/alternates': join(common, 'objects'),
    // The sandbox hides the home folder.
    'info/exclude': [excludes, textIn(join(common, 'info', 'exclude')), ...SET_ASIDE].join('\n'),
    'info/attributes': textIn(join(common, 'info', 'attributes')),
    config: [
      `[core]\nrepositoryformatversion = 1\nhooksPath = /dev/null\nautocrlf = ${inherited('core.autocrlf', 'false')}`,
      `eol = ${inherited('core.eol', 'native')}\nsymlinks = ${inherited('core.symlinks', 'true')}`,
      `[extensions]\nobjectformat = ${objectFormat}`,
      `[user]\nname = ${inherited('user.name', 'errand')}\nemail = ${inherited('user.email', 'errand@localhost')}`,
      '[commit]\ngpgsign = false\n[gc]\nauto = 0',
    ].join('\n'),
  };
  for (const [name, text] of Object.entries(files)) await writeFile(join(own, name), `${text}\n`);
  if (existsSync(join(common, 'shallow'))) await copyFile(join(common, 'shallow'), join(own, 'shallow'));
  await copyIndex(index, join(own, 'index'));
}

export async function removeCopy(folder: string): Promise<void> {
  await unmountLent(folder);
  const remove = (): Promise<void> => rm(folder, { recursive: true, force: true, maxRetries: 3 });
  await remove().catch(() => makeWritable(folder).then(remove));
}

/** Some tools, such as Go's, leave folders read-only. */
async function makeWritable(folder: string): Promise<void> {
  await chmod(folder, PRIVATE_FOLDER);
  for (const entry of await readdir(folder, { withFileTypes: true }))
    if (entry.isDirectory()) await makeWritable(join(folder, entry.name));
}
