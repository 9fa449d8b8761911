import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { newUser } from '../harness/user.ts';
import { containing, useTools } from './use-tools.ts';

test.each([true, false])('searches see dot-files and obey .gitignore (in a repository: %s)', async (isRepository) => {
  const user = newUser();
  if (isRepository) await execa('git', ['init', user.project]);
  user.write(join(user.root, '.gitignore'), '*');
  user.write('.gitignore', 'broken{\nbuilt/\n*.gen.ts\n/src/local.ts\n');
  const ignored = ['built/x.ts', 'src/x.gen.ts', 'src/local.ts', 'lib/.git/x.ts'];
  for (const name of ['src/b.ts', '.ci/a.ts', 'c.md', ...ignored]) user.write(name, 'word\n');
  const { results } = await useTools(user, [
    ['glob', { pattern: '**/*' }],
    ['glob', { pattern: '*.ts' }],
    ['glob', { pattern: '*', path: 'src' }],
    ['glob', { pattern: '*', path: 'built' }],
    ['grep', { pattern: 'word' }],
    ['grep', { pattern: 'word', glob: '*.{ts,js}' }],
    ['grep', { pattern: 'word', glob: '!*.ts' }],
  ]);
  expect(results).toEqual([
    '.ci/a.ts\n.gitignore\nc.md\nsrc/b.ts',
    '.ci/a.ts\nsrc/b.ts',
    'src/b.ts',
    'built/x.ts',
    '.ci/a.ts:1:word\nc.md:1:word\nsrc/b.ts:1:word',
    '.ci/a.ts:1:word\nsrc/b.ts:1:word',
    'c.md:1:word',
  ]);
});

test('a glob may be written in any of the usual ways', async () => {
  const user = newUser();
  const page = 'app/(shop)/[id]/page.tsx';
  for (const name of [page, 'top.ts']) user.write(name, '');
  const patterns = [page, 'app/', './app/**', `${user.project}/app/**/*.tsx`, '*.{tsx,css}', '[!t]*'];
  const { results } = await useTools(user, [
    ...patterns.map((pattern) => ['glob', { pattern }]),
    ['glob', { pattern: '(shop)/*/*', path: 'app' }],
    ['glob', { pattern: 'app/**', path: 'app' }],
    ['glob', { pattern: 'app/*.tsx' }],
    ['glob', { pattern: '*a'.repeat(20) }],
  ]);
  expect(results).toEqual([...Array(patterns.length + 2).fill(page), ...containing('No files match.', 'stars')]);
});

test("neither a pattern, a path nor the user's ripgrep settings act as flags", async () => {
  const user = newUser();
  user.write('--version', '--help\n');
  user.write('-', 'dash\n');
  const env = { RIPGREP_CONFIG_PATH: user.write(join(user.home, 'rg'), '--invert-match\n') };
  const list = [
    ['grep', { pattern: '--help', path: '--version' }],
    ['grep', { pattern: 'dash', path: '-' }],
    ['glob', { pattern: '--version' }],
  ];
  expect((await useTools(user, list, [], { env })).results).toEqual(['--version:1:--help', '-:1:dash', '--version']);
});

test('grep copes with CRLF, long lines, binaries, odd names and bad patterns', async () => {
  const user = newUser();
  user.write('crlf', 'one\r\ntwo\r\n');
  user.write('long', `head${'x'.repeat(100_000)}needle!\nnext`);
  user.write('binary', 'data\0');
  user.write('a\nb:1', 'odd');
  const { results } = await useTools(user, [
    ...['two$', 'one\\r', 'head', 'needle', 'odd', 'data'].map((pattern) => ['grep', { pattern }]),
    ['grep', { pattern: 'data', path: 'binary' }],
    ['grep', { pattern: '(' }],
    ['grep', { pattern: 'one\\ntwo' }],
    ['grep', { pattern: 'x', path: 'absent' }],
  ]);
  expect(results).toEqual([
    'crlf:2:two',
    'crlf:1:one',
    `long:1:head${'x'.repeat(496)} [...]`,
    `long:1:[...] ${'x'.repeat(100)}needle! [...]`,
    'a\nb:1:1:odd',
    'No matches.',
    'binary: a binary file that matches',
    ...containing('unclosed group', 'Match within one line', "Can't grep absent: no such file"),
  ]);
});

test("grep reads all of ripgrep's matches and complaints, however they are split", async () => {
  const user = newUser();
  user.write('menu', 'café\n');
  user.env.NODE_OPTIONS = `--import ${JSON.stringify(join(import.meta.dirname, '../harness/byte-by-byte.mjs'))}`;
  const list = ['caf', '(', 'one\\ntwo'].map((pattern) => ['grep', { pattern }]);
  const { results } = await useTools(user, list);
  expect(results).toEqual(['menu:1:café', ...containing('unclosed group', 'Match within one line')]);
});

test('grep stops at the cap and says so', async () => {
  const user = newUser();
  user.write('a', 'x\n'.repeat(1_000_000));
  const [result] = (await useTools(user, [['grep', { pattern: 'x' }]])).results;
  expect(result.split('\n').slice(1999)).toEqual(['a:2000:x', ...containing('More follows. Narrow the pattern')]);
});
