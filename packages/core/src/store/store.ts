import { type Environment, type Folders, findFolders } from '../folders.ts';
import { projectLayers } from '../project/project.ts';
import type { Layer } from './layer.ts';

/** Everything that errand has stored, as seen from one working directory. */
export interface Store {
  folders: Folders;
  cwd: string;
  /** The project's `.errand` folders, nearest first. */
  projects: Layer[];
  warn(message: string): void;
}

export async function openStore(cwd: string, env: Environment, warn: (message: string) => void): Promise<Store> {
  const folders = await findFolders(env);
  return { folders, cwd, projects: projectLayers(cwd, folders), warn };
}
