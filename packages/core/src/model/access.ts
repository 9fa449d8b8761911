import type { Environment, Folders } from '../folders.ts';

/** What opening a model needs from the world around it. */
export interface ModelAccess {
  env: Environment;
  folders: Folders;
  storedKey(name: string): Promise<string | undefined>;
  warn(message: string): void;
}
