import { isAbsolute, join, resolve } from 'node:path';
import { UsageError } from './usage-error.ts';

export type Environment = Readonly<Record<string, string | undefined>>;

export interface Folders {
  config: string;
  data: string;
}

export async function findFolders(env: Environment): Promise<Folders> {
  if (env.ERRAND_HOME) {
    const home = await userPath(env.ERRAND_HOME, '.');
    return { config: home, data: home };
  }
  const { default: envPaths } = await import('env-paths');
  const { config, data } = envPaths('errand', { suffix: '' });
  // A checkout's files would pass for the user's own, and keys would be written among them.
  if (!isAbsolute(config) || !isAbsolute(data))
    throw new UsageError('HOME or an XDG variable is not an absolute path. Correct it, or set ERRAND_HOME.');
  return { config, data };
}

/** Resolves a path that a user typed or stored, where no shell has expanded `~`. */
export async function userPath(path: string, base: string): Promise<string> {
  if (!/^~($|[\\/])/.test(path)) return resolve(base, path);
  const { homedir } = await import('node:os');
  return join(homedir(), path.slice(1));
}
