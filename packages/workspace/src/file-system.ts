import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isInside } from '@errand/core';
import type { Git } from './git.ts';
import { entryOf, isExecutable } from './names.ts';

/** Files that show what the file system of a copy's folder can tell apart. */
export async function leaveProbe(folder: string): Promise<void> {
  await writeFile(join(folder, 'plain'), '');
  await writeFile(join(folder, 'executable'), '', { mode: 0o700 });
}

/**
 * A repository's settings describe the file system of the checkout, which may have no modes or letter case where that of
 * a copy has. Git would then miss a `chmod`, and take a file whose name changes case for deleted.
 */
export const onOwnDisk =
  (git: Git, root: string, folder: string): Git =>
  (args, options) => {
    if (!options?.workTree || !isInside(root, options.workTree)) return git(args, options);
    const hasModes = isExecutable(folder, 'executable') && !isExecutable(folder, 'plain');
    const hasCase = entryOf(folder, 'plain') && !entryOf(folder, 'PLAIN');
    return git(
      [...(hasModes ? ['-c', 'core.fileMode=true'] : []), ...(hasCase ? ['-c', 'core.ignoreCase=false'] : []), ...args],
      options,
    );
  };
