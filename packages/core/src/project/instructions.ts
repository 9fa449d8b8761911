import { realpathSync } from 'node:fs';
import { join, relative } from 'node:path';
import { listFolder } from '../store/layer.ts';
import { sameName } from '../store/names.ts';
import { MIB } from '../text-file.ts';
import { UsageError } from '../usage-error.ts';
import { projectFolders, readProjectFile } from './project.ts';

export const INSTRUCTIONS_LIMIT: number = MIB / 4;

/** An AGENTS.md. */
export interface Instructions {
  /** Relative to the working directory. */
  name: string;
  read(): Promise<string>;
}

/** Those from the project's root down to `cwd`, given a way to list and read the project. */
export function findInstructions(
  cwd: string,
  list: (folder: string) => string[],
  read: (path: string) => Promise<string>,
): Instructions[] {
  return projectFolders(cwd)
    .toReversed()
    .flatMap((folder) => {
      const file = list(folder).find((name) => sameName(name, 'AGENTS.md'));
      return file ? { name: relative(cwd, join(folder, file)), read: () => read(join(folder, file)) } : [];
    });
}

export function instructionsOnDisk(cwd: string): Instructions[] {
  return findInstructions(cwd, listFolder, async (path) => {
    // A link to CLAUDE.md is common. A link to .env would send a secret to the model.
    if (!/\.md$/i.test(realpathSync(path))) throw new UsageError(`${path} is a link to a file that isn't Markdown.`);
    return readProjectFile(cwd, path, INSTRUCTIONS_LIMIT);
  });
}
