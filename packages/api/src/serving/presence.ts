import { randomBytes } from 'node:crypto';
import { mkdirSync, rmSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { cannotWrite, type Folders, PRIVATE_FOLDER } from '@errand/core';
import { type ControlSocket, isAlive, openControlSocket } from '@errand/runner';

/** A server proves that it is still there as a run does, by a socket that answers. */
export class Presence {
  readonly #id = randomBytes(6).toString('hex');
  readonly #folder: string;
  #opening: Promise<void> | undefined;
  #socket: ControlSocket | undefined;

  constructor({ data }: Folders) {
    this.#folder = join(data, 'served', 'live', this.#id);
  }

  /** Until it is open, this is empty, and so nobody's. */
  get address(): string {
    return this.#socket?.path ?? '';
  }

  open(): Promise<void> {
    this.#opening ??= this.#listen().catch((error: unknown) => {
      this.#opening = undefined;
      throw cannotWrite(this.#folder, error);
    });
    return this.#opening;
  }

  async #listen(): Promise<void> {
    mkdirSync(this.#folder, { recursive: true, mode: PRIVATE_FOLDER });
    this.#socket = await openControlSocket(this.#folder, this.#id);
  }

  /** Whether another server is there. Earlier releases stored a process id, which would be dialled as a port. */
  async isRival(address: string): Promise<boolean> {
    return address !== this.address && isAbsolute(address) && isAlive(address);
  }

  close(): void {
    if (!this.#socket) return;
    this.#socket.close();
    rmSync(this.#folder, { recursive: true, force: true });
  }
}
