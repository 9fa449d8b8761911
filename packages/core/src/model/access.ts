import type { Environment, Folders } from '../folders.ts';
import type { Store } from '../store/store.ts';

/** What opening a model needs from the world around it. */
export interface ModelAccess {
  env: Environment;
  folders: Folders;
  store: Store;
  storedKey(name: string): Promise<string | undefined>;
  warn(message: string): void;
}
