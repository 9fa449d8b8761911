import { chmodSync, type Dirent, readdirSync, type Stats } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { entryAt, holds } from '../files/links.ts';
import { fromBytes, raw } from '../files/raw-names.ts';
import { isBareRepository } from '../secrets/git-config.ts';
import { isEnvName } from '../secrets/hidden.ts';

export interface Findings {
  /** What git or errand would take orders from: each `.git` and `.errand`, and the HEAD of a bare repository. */
  controls: string[];
  envFiles: string[];
  /** Sockets, pipes, and folders that can't be looked into. */
  unsafe: string[];
  /** What `isDenied` picked. */
  denied: string[];
}

interface Listing {
  stamp: number;
  inode: number;
  folders: string[];
  found: [keyof Findings, string][];
}

/** A folder may change again within one tick of the file system's clock, so a recent listing is not kept. */
const TICK_MS = 20;
const COARSE_TICK_MS = 2000;
const OWNER_LOOKS = 0o500;
const SLICE_MS = 3;

const isClosed = ({ mode, uid }: Stats): boolean =>
  (mode & OWNER_LOOKS) !== OWNER_LOOKS && uid === process.getuid?.() && uid !== 0;

export const isInPackages = (path: string): boolean => /\/(node_modules|site-packages)\//.test(path);

function kindOf(name: string, entry: Dirent<Buffer>): keyof Findings | undefined {
  if (/^\.(git|errand)$/i.test(name)) return 'controls';
  if (entry.isSocket() || entry.isFIFO()) return 'unsafe';
  return isEnvName(name) && !entry.isDirectory() ? 'envFiles' : undefined;
}

/** Finds what needs guarding in a tree. Only the folders that have changed are read again. */
export class Survey {
  readonly #listings = new Map<string, Listing>();
  /** All that was last found in each installed package. */
  readonly #packages = new Map<string, Listing['found']>();
  readonly #isSkipped: (folder: string) => boolean;
  readonly #isDenied: (path: string) => boolean;

  constructor(isSkipped: (folder: string) => boolean, isDenied: (path: string) => boolean) {
    this.#isSkipped = isSkipped;
    this.#isDenied = isDenied;
  }

  /** Installed packages are most of a tree. Those in `checked`, which each command is followed by a look at, are skipped. */
  of(roots: readonly string[], checked: readonly string[]): Findings {
    const found: Listing['found'] = [];
    const enter = (folder: string, next: (folder: string) => void): void => {
      const listing = this.#current(folder);
      for (const one of listing.found) found.push(one);
      listing.folders.forEach(next);
    };
    const visitAll = (folder: string): void => enter(folder, visitAll);
    const visit = (folder: string): void => (isInPackages(folder) ? visitPackage(folder) : enter(folder, visit));
    const visitPackage = (folder: string): void => {
      const isChecked = checked.some((root) => holds(root, folder) && !isInPackages(`${root}/`));
      const known = isChecked ? this.#packages.get(folder) : undefined;
      for (const one of known ?? []) found.push(one);
      if (known) return;
      const start = found.length;
      visitAll(folder);
      this.#packages.set(folder, found.slice(start));
    };
    roots.forEach(visit);
    const findings: Findings = { controls: [], envFiles: [], unsafe: [], denied: [] };
    for (const [kind, path] of found) findings[kind].push(path);
    return findings;
  }

  /** Does the work of a first `of` beforehand, in slices that leave the process free. It changes nothing on disk. */
  async prepare(roots: readonly string[], signal: AbortSignal): Promise<void> {
    const waiting = [...roots];
    let sliceEnd = 0;
    for (let folder = waiting.pop(); folder !== undefined; folder = waiting.pop()) {
      if (performance.now() > sliceEnd) {
        await nextTurn(undefined, { signal });
        sliceEnd = performance.now() + SLICE_MS;
      }
      const stats = entryAt(folder);
      if (stats && isClosed(stats)) return;
      for (const inner of this.#current(folder).folders) waiting.push(inner);
    }
    this.of(roots, []);
  }

  #current(folder: string): Pick<Listing, 'folders' | 'found'> {
    const stats = entryAt(folder);
    if (!stats?.isDirectory()) return { folders: [], found: [] };
    // A command could close a folder to this survey and still reach into it, so such a folder is opened.
    try {
      if (isClosed(stats)) chmodSync(raw(folder), stats.mode | OWNER_LOOKS);
      let listing = this.#listings.get(folder);
      if (listing?.stamp !== stats.ctimeMs || listing.inode !== stats.ino) {
        const isSettled = Date.now() - stats.ctimeMs > (stats.ctimeMs % 1000 ? TICK_MS : COARSE_TICK_MS);
        listing = { ...this.#list(folder), inode: stats.ino, stamp: isSettled ? stats.ctimeMs : -1 };
        this.#listings.set(folder, listing);
      }
      return listing;
    } catch {
      this.#listings.delete(folder);
      return { folders: [], found: [['unsafe', folder]] };
    }
  }

  #list(folder: string): Pick<Listing, 'folders' | 'found'> {
    const listed = readdirSync(raw(folder), { withFileTypes: true, encoding: 'buffer' });
    const entries = new Map(listed.map((entry) => [fromBytes(entry.name), entry]));
    const folders: string[] = [];
    const found: Listing['found'] = [];

    if (isBareRepository((name) => entries.has(name))) found.push(['controls', `${folder}/HEAD`]);
    for (const [name, entry] of entries) {
      const path = `${folder === '/' ? '' : folder}/${name}`;
      const kind = kindOf(name, entry);
      if (kind) found.push([kind, path]);
      if (this.#isDenied(path)) found.push(['denied', path]);
      if (entry.isDirectory() && name !== '.git' && !this.#isSkipped(path)) folders.push(path);
    }
    return { folders, found };
  }
}
