import { chmodSync, type Dirent, readdirSync } from 'node:fs';
import { entryAt } from '../files/links.ts';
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

function kindOf(entry: Dirent): keyof Findings | undefined {
  if (/^\.(git|errand)$/i.test(entry.name)) return 'controls';
  if (entry.isSocket() || entry.isFIFO()) return 'unsafe';
  return isEnvName(entry.name) && !entry.isDirectory() ? 'envFiles' : undefined;
}

/** Finds what needs guarding in a tree. Only the folders that have changed are read again. */
export class Survey {
  readonly #listings = new Map<string, Listing>();
  readonly #isSkipped: (folder: string) => boolean;
  readonly #isDenied: (path: string) => boolean;

  constructor(isSkipped: (folder: string) => boolean, isDenied: (path: string) => boolean) {
    this.#isSkipped = isSkipped;
    this.#isDenied = isDenied;
  }

  of(roots: readonly string[]): Findings {
    const findings: Findings = { controls: [], envFiles: [], unsafe: [], denied: [] };
    for (const root of roots) this.#visit(root, findings);
    return findings;
  }

  #visit(folder: string, findings: Findings): void {
    const stats = entryAt(folder);
    if (!stats?.isDirectory()) return;
    // A command could close a folder to this survey and still reach into it, so such a folder is opened.
    const isClosed = (stats.mode & OWNER_LOOKS) !== OWNER_LOOKS && stats.uid === process.getuid?.() && stats.uid !== 0;
    try {
      if (isClosed) chmodSync(folder, stats.mode | OWNER_LOOKS);
      let listing = this.#listings.get(folder);
      if (listing?.stamp !== stats.ctimeMs || listing.inode !== stats.ino) {
        const isSettled = Date.now() - stats.ctimeMs > (stats.ctimeMs % 1000 ? TICK_MS : COARSE_TICK_MS);
        listing = { ...this.#list(folder), inode: stats.ino, stamp: isSettled ? stats.ctimeMs : -1 };
        this.#listings.set(folder, listing);
      }
      for (const [kind, path] of listing.found) findings[kind].push(path);
      for (const next of listing.folders) this.#visit(next, findings);
    } catch {
      findings.unsafe.push(folder);
    }
  }

  #list(folder: string): Pick<Listing, 'folders' | 'found'> {
    const entries = readdirSync(folder, { withFileTypes: true });
    const folders: string[] = [];
    const found: Listing['found'] = [];
    const has = (name: string): boolean => entries.some((entry) => entry.name === name);
    if (isBareRepository(has)) found.push(['controls', `${folder}/HEAD`]);
    for (const entry of entries) {
      const path = `${folder === '/' ? '' : folder}/${entry.name}`;
      const kind = kindOf(entry);
      if (kind) found.push([kind, path]);
      if (this.#isDenied(path)) found.push(['denied', path]);
      if (entry.isDirectory() && kind !== 'controls' && !this.#isSkipped(path)) folders.push(path);
    }
    return { folders, found };
  }
}
