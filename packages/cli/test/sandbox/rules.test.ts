import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { newUser } from '../harness/user.ts';
import { containing } from '../tools/use-tools.ts';
import { sandboxTest, useShell } from './shell.ts';

for (const name of ['Write', 'write_file']) {
  sandboxTest(`--deny ${name} gives commands a read-only workspace`, async () => {
    const { results } = await useShell(newUser(), ['touch made'], ['--deny', name]);
    expect(results).toEqual(containing('Read-only file system'));
  });
}

sandboxTest('a deny rule that is written through a link binds the real path, and an allow rule does not', async () => {
  const user = newUser();
  user.write('real/a.key', 'private text');
  user.write('../outside/b.txt', 'private text');
  symlinkSync('real', join(user.project, 'link'));
  symlinkSync('../outside', join(user.project, 'docs'));
  const { results } = await useShell(
    user,
    [
      ['read', { path: 'real/a.key' }],
      'cat real/a.key',
      ['read', { path: 'docs/b.txt' }],
      'cat docs/b.txt',
      'touch docs/c',
    ],
    ['--deny', 'read(link/*.key)', '--allow', 'read(docs/**)', '--allow', 'write(docs/**)'],
  );
  expect(results).toEqual(containing('forbids it', 'Permission denied', 'outside', 'No such file', 'No such file'));
  expect(existsSync(join(user.root, 'outside/c'))).toBe(false);
});

sandboxTest('installed packages are checked before the next command, and after the last', async () => {
  const user = newUser();
  user.write('node_modules/a/lib/index.js', '');
  const { results, stderr } = await useShell(user, [
    'cd node_modules/a/lib; mkdir .git; echo private > .env',
    'cd node_modules/a/lib; ls -A; cat .env; mkdir .errand',
  ]);
  expect(results[1]).toMatch(/\.git\.disabled.*Permission denied/s);
  expect(existsSync(join(user.project, 'node_modules/a/lib/.errand.disabled'))).toBe(true);
  expect(stderr).toContain('node_modules/a/lib/.errand');
});
