import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, unlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { cannotWrite, errorCode, type Folders, listFolder, PRIVATE_FILE, PRIVATE_FOLDER } from '@errand/core';
import { Presence } from './presence.ts';

/**
 * What the servers of one folder keep beside the runs: which runs are theirs, whose end has yet to be reported, and
 * their modes. Each fact is a small file of its own, so that several servers need no lock.
 */
export class Register {
  readonly presence: Presence;
  readonly #folder: string;

  constructor(folders: Folders, home: string) {
    this.presence = new Presence(folders);
    this.#folder = join(folders.data, 'served', createHash('sha256').update(home).digest('hex').slice(0, 16));
  }

  pathOf(name: string): string {
    return join(this.#folder, name);
  }

  read(name: string): string | undefined {
    try {
      return readFileSync(this.pathOf(name), 'utf8');
    } catch (error) {
      if (errorCode(error) === 'ENOENT') return undefined;
      throw error;
    }
  }

  write(name: string, text: string): void {
    const path = this.pathOf(name);
    try {
      mkdirSync(dirname(path), { recursive: true, mode: PRIVATE_FOLDER });
      writeFileSync(path, text, { mode: PRIVATE_FILE });
    } catch (error) {
      throw cannotWrite(path, error);
    }
  }

  /** Of several processes that try at once, this is true for one. */
  remove(name: string): boolean {
    try {
      unlinkSync(this.pathOf(name));
      return true;
    } catch (error) {
      if (errorCode(error) === 'ENOENT') return false;
      throw error;
    }
  }

  /** Oldest first. */
  agents(): string[] {
    return listFolder(this.pathOf('agents')).sort();
  }

  enrol(id: string, tier: string): void {
    this.write(`agents/${id}`, tier);
  }

  /** Undefined for a run that no server of this folder launched. */
  tierOf(id: string): string | undefined {
    return /^\w{1,64}$/.test(id) ? this.read(`agents/${id}`) : undefined;
  }

  /** This process is to report the run's next end. */
  owe(id: string): void {
    this.write(`owed/${id}`, this.presence.address);
  }

  /** What this process owes, and what was owed by those that are gone. Another host's agents are left to it. */
  async owed(): Promise<string[]> {
    const ids: string[] = [];
    const isRival = new Map<string, boolean>();
    for (const id of listFolder(this.pathOf('owed')).sort()) {
      const address = this.read(`owed/${id}`);
      if (address === undefined) continue;
      if (!isRival.has(address)) isRival.set(address, await this.presence.isRival(address));
      if (!isRival.get(address)) ids.push(id);
    }
    return ids;
  }

  /** Whether it falls to the caller to report it. */
  settle(id: string): boolean {
    return this.remove(`owed/${id}`);
  }

  forget(id: string): void {
    this.settle(id);
    this.remove(`agents/${id}`);
  }
}
