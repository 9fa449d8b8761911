import { execFileSync } from 'node:child_process';
import { writeFiles } from './write-files.ts';

/** How many files a folder holds, in turn: ten on average in a project, and six in its packages. */
const OWN_FOLDERS: readonly number[] = [1, 3, 12, 2, 40, 6, 4, 9, 21, 2];
const INSTALLED_FOLDERS: readonly number[] = [4, 1, 2, 24, 3, 5, 1, 8];
const BRANCHING = 6;

function filesIn(top: string, count: number, sizes: readonly number[]): Record<string, string> {
  const folderAt = (at: number): string =>
    at === 0 ? top : `${folderAt(Math.floor((at - 1) / BRANCHING))}/part-${at}`;
  const paths: string[] = [];
  for (let at = 0; paths.length < count; at++)
    for (let file = 0; file < (sizes[at % sizes.length] as number); file++)
      paths.push(`${folderAt(at)}/module-${file}.js`);
  return Object.fromEntries(paths.slice(0, count).map((path) => [path, '']));
}

/** A checkout with its own files in git's index, and a secret that is not. */
export function makeCheckout(project: string, own: number, installed: number): void {
  writeFiles(project, {
    ...filesIn('src', own, OWN_FOLDERS),
    ...filesIn('node_modules', installed, INSTALLED_FOLDERS),
    ...(own > 0 && { '.gitignore': 'node_modules\n.env\n', '.env': 'KEY=secret\n', '.env.example': 'KEY=\n' }),
  });
  execFileSync('git', ['init', '--quiet', project]);
  execFileSync('git', ['add', '--all'], { cwd: project });
}
