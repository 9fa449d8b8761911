import { type Environment, type Folders, findFolders } from '../folders.ts';
import { type Instructions, instructionsOnDisk } from '../project/instructions.ts';
import { projectLayers } from '../project/project.ts';
import { type Layer, userLayer } from './layer.ts';

/** Everything that errand has stored, as seen from one working directory. */
export interface Store {
  folders: Folders;
  cwd: string;
  /** Where the user is, which typed paths are relative to. A task may work elsewhere. */
  calledFrom: string;
  env: Environment;
  /** With --project-ref, reads every wanted file at or under some paths from that commit. */
  committedFiles?: (paths: readonly string[], wanted: RegExp) => Promise<Map<string, Uint8Array | undefined>>;
  /** The user's folders. */
  own: Record<keyof Folders, Layer>;
  /** The project's `.errand` folders, nearest first. */
  readonly projects: Layer[];
  instructions(): Promise<Instructions[]>;
  warn(message: string): void;
}

export async function openStore(cwd: string, env: Environment, warn: (message: string) => void): Promise<Store> {
  const folders = await findFolders(env);
  return {
    folders,
    cwd,
    calledFrom: cwd,
    env,
    warn,
    own: { config: userLayer(folders.config), data: userLayer(folders.data) },
    instructions: async () => instructionsOnDisk(cwd),
    // Looked up each time, since a script may create the folder as it goes.
    get projects() {
      return projectLayers(cwd, folders);
    },
  };
}

/** The store with each folder listed only once, for work that looks up many names and changes nothing meanwhile. */
export function listedOnce(store: Store): Store {
  const once = (layer: Layer): Layer => {
    const listings: Record<string, Promise<readonly string[]>> = {};
    return { ...layer, list: (subfolder) => (listings[subfolder] ??= layer.list(subfolder)) };
  };
  const { own, projects } = store;
  return { ...store, own: { config: once(own.config), data: once(own.data) }, projects: projects.map(once) };
}

/** The store as a task in another folder sees it: that folder's project comes before the caller's. */
export function storeAt(store: Store, cwd: string): Store {
  const layers = [...projectLayers(cwd, store.folders), ...store.projects];
  return {
    ...store,
    cwd,
    instructions: async () => instructionsOnDisk(cwd),
    projects: [...new Map(layers.map((layer) => [layer.folder, layer])).values()],
  };
}
