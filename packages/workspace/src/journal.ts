import { existsSync } from 'node:fs';
import {
  chmod,
  copyFile,
  mkdir,
  readdir,
  readFile,
  readlink,
  rename,
  rm,
  rmdir,
  symlink,
  writeFile,
} from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { PRIVATE_FOLDER } from '@errand/core';
import type { Change } from './merge.ts';
import { entryOf, foldersOf, isBlob, isSame, located, type Name } from './names.ts';
import type { Tree } from './tree.ts';

/**
 * Changes many files as one. Each is first stored as it is and as it will be, and then the intent is written. Renaming
 * the intent into a receipt is what completes the change, so whoever finds an intent rolls it back.
 */
export class Journal {
  /** Where the new files are to be put before `carryOut`. A name that has none there is deleted. */
  readonly after: string;
  readonly #before: string;
  readonly #folder: string;
  readonly #intent: string;
  readonly #root: string;

  constructor({ root, state }: Tree) {
    this.#root = root;
    this.#folder = join(state, 'journal');
    this.after = join(this.#folder, 'after');
    this.#before = join(this.#folder, 'before');
    this.#intent = join(this.#folder, 'intent');
  }

  async remember(changes: readonly Change[]): Promise<void> {
    for (const folder of [this.#before, this.after]) await mkdir(folder, { recursive: true, mode: PRIVATE_FOLDER });
    for (const { name, isModeKept } of changes) {
      const [old, next] = [entryOf(this.#root, name), entryOf(this.after, name)];
      if (isBlob(old)) await put(this.#root, this.#before, name);
      // Git knows at most whether a file is executable. Who may read it stays as it was.
      if (old?.isFile() && next?.isFile() && (old.mode ^ next.mode) & 0o777)
        await chmod(located(this.after, name), isModeKept ? old.mode & 0o777 : withExecution(old.mode, next.mode));
    }
  }

  /** Resolves to the name that was found changed or blocked, if one was. Then there is no receipt. */
  async carryOut(names: readonly Name[], receipt: string): Promise<Name | undefined> {
    await writeFile(`${this.#intent}.new`, JSON.stringify(names));
    await rename(`${this.#intent}.new`, this.#intent);
    for (const name of deletionsFirst(names, this.after))
      if (!(await this.#turn(name, this.#before, this.after))) return name;
    await mkdir(dirname(receipt), { recursive: true });
    await rename(this.#intent, receipt);
    return undefined;
  }

  /** Takes back an unfinished change, except in files that have been edited since, and clears the journal. */
  async settle(): Promise<void> {
    if (existsSync(this.#intent)) {
      const names: Name[] = JSON.parse(await readFile(this.#intent, 'utf8'));
      for (const name of names)
        if (entryOf(this.#root, passingName(name))) await rm(located(this.#root, passingName(name)));
      for (const name of deletionsFirst(names, this.#before)) await this.#turn(name, this.after, this.#before);
      await rm(this.#intent);
    }
    await rm(this.#folder, { recursive: true, force: true });
  }

  /** Makes a file as it is in `to`, provided that it is as in `from`. */
  async #turn(name: Name, from: string, to: string): Promise<boolean> {
    const root = this.#root;
    if (!(await isSame(root, from, name))) return false;
    if (!isBlob(entryOf(to, name))) {
      if (isBlob(entryOf(root, name))) await rm(located(root, name));
      for (const folder of foldersOf(name).reverse()) if (!(await removeIfEmpty(root, folder))) break;
      return true;
    }
    if (foldersOf(name).some((folder) => entryOf(root, folder)?.isDirectory() === false)) return false;
    const present = entryOf(root, name);
    if (present && !isBlob(present) && !(await removeIfEmpty(root, name, true))) return false;
    await put(to, root, name);
    return true;
  }
}

const withExecution = (old: number, next: number): number =>
  (old ^ next) & 0o100 ? (old & 0o666) | (next & 0o100 ? (old & 0o444) >> 2 : 0) : old & 0o777;

/** A file may take the place of a folder, or the other way round. */
const deletionsFirst = (names: readonly Name[], target: string): Name[] =>
  [false, true].flatMap((stays) => names.filter((name) => isBlob(entryOf(target, name)) === stays));

const passingName = (name: Name): Name => name.replace(/[^/]*$/, '.errand-merging');

async function removeIfEmpty(root: string, name: Name, evenIfCurrent = false): Promise<boolean> {
  const path = located(root, name);
  if (!entryOf(root, name)?.isDirectory() || (await readdir(path)).length > 0) return false;
  // The user's shell is likely to be there too.
  if (!evenIfCurrent && path.toString() === process.cwd()) return false;
  await rmdir(path);
  return true;
}

/** Copies a file or a link from one folder to another, where it appears whole or not at all. */
async function put(from: string, to: string, name: Name): Promise<void> {
  const [source, passing] = [located(from, name), located(to, passingName(name))];
  await mkdir(located(to, foldersOf(name).at(-1) ?? ''), { recursive: true });
  await rm(passing, { force: true });
  if (entryOf(from, name)?.isSymbolicLink()) await symlink(await readlink(source, 'buffer'), passing);
  else await copyFile(source, passing);
  await rename(passing, located(to, name));
}
