import { chmodSync, type Stats } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { isSettled } from '@errand/core';
import { entryAt } from '../files/links.ts';
import { raw } from '../files/raw-names.ts';
import { idleFor } from './idle.ts';
import { type Criteria, type Findings, type Listing, listFolder } from './listing.ts';
import { type Watched, Watcher } from './watcher.ts';

interface Known extends Listing, Watched {
  isInPackages: boolean;
}

const UNSETTLED = -1;
const OWNER_LOOKS = 0o500;
const SLICE_MS = 2;
/** A turn of the loop that takes longer than this had other work in it. */
const EMPTY_TURN_MS = 1;
/** Up to this many looks at a folder for each command take a few milliseconds, and aren't worth a watcher. */
const MOST_LOOKS = 2000;
/** Time for the next step in the same tree to begin. */
const LINGER_MS = 5000;

const isClosed = ({ mode, uid }: Stats): boolean =>
  (mode & OWNER_LOOKS) !== OWNER_LOOKS && uid === process.getuid?.() && uid !== 0;

const inodeOf = (stats: Stats | undefined): string => `${stats?.dev}:${stats?.ino}`;

export const isInPackages = (path: string): boolean => /\/(node_modules|site-packages)\//.test(path);

/** A folder of the project's own is looked at before and after a command. */
const looksAt = (known: Known): number => (known.isInPackages ? 1 : 2);

const surveys = new Map<string, Survey>();

/** Finds what needs guarding in a tree. Only the folders that have changed are read again. */
export class Survey {
  readonly #known = new Map<string, Known>();
  readonly #criteria: Criteria;
  #watcher: Watcher | undefined;
  #mayWatch = true;
  #looks = 0;
  #users = 0;
  #ending: NodeJS.Timeout | undefined;

  /** Steps with equal criteria share a survey. Each must `leave` it. */
  static join(criteria: Criteria, mayWatch: boolean): Survey {
    const survey = surveys.get(criteria.key) ?? new Survey(criteria);
    surveys.set(criteria.key, survey);
    clearTimeout(survey.#ending);
    survey.#mayWatch &&= mayWatch;
    survey.#users++;
    return survey;
  }

  private constructor(criteria: Criteria) {
    this.#criteria = criteria;
  }

  leave(mayBeNeededAgain: boolean): void {
    if (--this.#users > 0) return;
    const end = (): void => {
      surveys.delete(this.#criteria.key);
      this.#watcher?.close();
    };
    this.#ending = setTimeout(end, mayBeNeededAgain ? LINGER_MS : 0).unref();
  }

  /** Installed packages are most of a tree. Those in `checked`, which each command is followed by a look at, are skipped. */
  async of(roots: readonly string[], checked: readonly string[]): Promise<Findings> {
    const isWatching = await this.#watcher?.catchUp();
    const projects = checked.filter((root) => !isInPackages(`${root}/`));
    const isCurrent = ({ watch, isInPackages }: Known, isChecked: boolean): boolean =>
      (isWatching && watch === 'kept') || (isInPackages && isChecked && watch !== 'changed');
    const findings: Findings = { controls: [], envFiles: [], unsafe: [], denied: [] };
    const visit = ({ found, folders }: Listing, isChecked: boolean): void => {
      for (const [kind, path] of found) findings[kind].push(path);
      for (const folder of folders) {
        const known = this.#known.get(folder);
        const listing = known && isCurrent(known, isChecked) ? known : this.#look(folder, entryAt(folder));
        visit(listing, isChecked || projects.includes(folder));
      }
    };
    // No watch would tell that a folder above a root had been replaced.
    for (const root of roots) visit(this.#look(root, entryAt(root)), projects.includes(root));
    return findings;
  }

  /** Does the work of a first `of` beforehand, giving way to any other, and gives the `.env` files. It changes nothing on disk. */
  async prepare(roots: readonly string[], signal: AbortSignal): Promise<string[]> {
    const waiting = [...roots];
    const envFiles: string[] = [];
    let sliceEnd = performance.now() + SLICE_MS;
    for (let folder = waiting.pop(); folder !== undefined; folder = waiting.pop()) {
      const now = performance.now();
      if (now > sliceEnd) {
        await nextTurn();
        if (performance.now() - now > EMPTY_TURN_MS) await idleFor(EMPTY_TURN_MS, signal);
        signal.throwIfAborted();
        sliceEnd = performance.now() + SLICE_MS;
      }
      const stats = entryAt(folder);
      if (stats && isClosed(stats)) continue;
      const { folders, found } = this.#look(folder, stats);
      for (const [kind, path] of found) if (kind === 'envFiles') envFiles.push(path);
      for (const inner of folders) waiting.push(inner);
    }
    return envFiles;
  }

  #look(path: string, stats: Stats | undefined): Listing {
    const inode = inodeOf(stats);
    // The folders in one that was replaced are others too, though the old ones saw no change.
    if (this.#known.get(path)?.inode !== inode || !stats?.isDirectory()) this.#forget(path);
    if (!stats?.isDirectory()) return { folders: [], found: [] };
    try {
      // A command could close a folder to this survey and still reach into it, so such a folder is opened.
      if (isClosed(stats)) chmodSync(raw(path), stats.mode | OWNER_LOOKS);
      const old = this.#known.get(path);
      const known = old?.stamp === stats.ctimeMs ? old : this.#list(path, inode, stats.ctimeMs, old);
      this.#watch(known);
      return known;
    } catch {
      this.#forget(path);
      return { folders: [], found: [['unsafe', path]] };
    }
  }

  #list(path: string, inode: string, changedAt: number, old: Known | undefined): Known {
    const stamp = isSettled(changedAt, Date.now()) ? changedAt : UNSETTLED;
    const { folders, found } = listFolder(path, this.#criteria);
    const known: Known = { path, inode, stamp, folders, found, watch: 'none', isInPackages: isInPackages(path) };
    this.#known.set(path, known);
    if (!old) this.#looks += looksAt(known);
    // A watch tells of its folder's removal only once no program holds that open, so a new one may have its name.
    for (const folder of old?.folders ?? [])
      if (this.#known.get(folder)?.inode !== inodeOf(entryAt(folder))) this.#forget(folder);
    return known;
  }

  #forget(path: string): void {
    const known = this.#known.get(path);
    if (!known) return;
    this.#known.delete(path);
    this.#looks -= looksAt(known);
    for (const folder of known.folders) this.#forget(folder);
  }

  #watch(known: Known): void {
    const isFirst = !this.#watcher && this.#mayWatch && this.#looks > MOST_LOOKS && this.#users > 0;
    if (isFirst) this.#watcher = Watcher.start();
    if (!this.#watcher) return;
    for (const one of isFirst ? this.#known.values() : [known])
      if (one.stamp !== UNSETTLED && (one.watch === 'none' || one.watch === 'changed')) this.#watcher.add(one);
  }
}
