import { cpSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { REPOSITORY } from '../harness/user.ts';

/**
 * A clone of errand that shares this checkout's build and dependencies, and whose suite is one small test. Its set-up
 * does nothing, since the real one would build again under the other tests. The tests of installing run that.
 */
export function newClone(user) {
  const clone = join(user.root, 'errand');
  const inside = (folder) => readdirSync(join(REPOSITORY, folder)).map((name) => join(folder, name));
  for (const path of ['package.json', 'tsconfig.json', '.vitest.config.ts', 'scripts', 'examples'])
    cpSync(join(REPOSITORY, path), join(clone, path), { recursive: true });
  const shared = [
    'dist',
    ...inside('packages').map((folder) => join(folder, 'src')),
    // Tools keep their caches in the hidden folders.
    ...inside('node_modules').filter((path) => !/\/\.(?!bin$|pnpm$)/.test(path)),
  ];
  for (const path of shared) {
    mkdirSync(dirname(join(clone, path)), { recursive: true });
    symlinkSync(join(REPOSITORY, path), join(clone, path));
  }
  user.write(join(clone, 'scripts/setup/main.mjs'), '');
  user.write(
    join(clone, 'packages/cli/test/version.test.ts'),
    `import { expect, test } from 'vitest';
     import { version } from '../../../package.json';
     test('errand has a version', () => expect(version).toMatch(/^\\d/));`,
  );
  return clone;
}
