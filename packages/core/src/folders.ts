import { join, resolve } from 'node:path';

export type Environment = Readonly<Record<string, string | undefined>>;

export interface Folders {
  config: string;
  data: string;
}

export async function findFolders(env: Environment): Promise<Folders> {
  if (env.ERRAND_HOME) return { config: resolve(env.ERRAND_HOME), data: resolve(env.ERRAND_HOME) };
  const { default: envPaths } = await import('env-paths');
  const { config, data } = envPaths('errand', { suffix: '' });
  return { config, data };
}

/** Resolves a path that a user typed or stored, where no shell has expanded `~`. */
export async function userPath(path: string, base: string): Promise<string> {
  if (!/^~($|[\\/])/.test(path)) return resolve(base, path);
  const { homedir } = await import('node:os');
  return join(homedir(), path.slice(1));
}
