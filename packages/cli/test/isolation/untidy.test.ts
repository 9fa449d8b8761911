import { execSync } from 'node:child_process';
import { chmodSync, readFileSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkout } from './checkout.ts';

test('work is merged while a merge of the user has conflicts, also in a hidden file', async () => {
  const { user, git, isolated } = await checkout({ a: '', '.env': '', b: '' });
  for (const side of ['one', 'other']) {
    git('checkout', '-qb', side, side === 'one' ? 'HEAD' : 'HEAD~');
    for (const name of ['a', '.env']) user.write(name, side);
    git('commit', '-qam', side);
  }
  expect(() => git('merge', 'one')).toThrow();
  const index = () => readFileSync(join(user.project, '.git/index'), 'hex');
  const before = index();
  const { exitCode, stderr } = await isolated('cat a > b');
  expect([exitCode, user.read('b'), index()], stderr).toEqual([0, user.read('a'), before]);
});

test('a copy has the changes that git was told to overlook', async () => {
  const { user, git, files, isolated } = await checkout({ a: '', b: '' });
  git('update-index', '--assume-unchanged', 'a');
  git('update-index', '--skip-worktree', 'b');
  for (const name of ['a', 'b']) user.write(name, 'mine\n');
  await isolated('echo more | tee -a a b');
  expect(files()).toEqual({ a: 'mine\nmore\n', b: 'mine\nmore\n' });
});

test('outside a sparse checkout, an edit lands and a deletion is a conflict', async () => {
  const { git, files, isolated } = await checkout({ 'in/a': '', 'out/b': '1\n', 'out/c': '' });
  git('sparse-checkout', 'set', 'in');
  await isolated('echo 2 >> out/b');
  expect(files()).toEqual({ 'in/a': '', 'out/b': '1\n2\n' });
  expect((await isolated('rm out/c')).step.merge.conflicts).toEqual(['out/c']);
});

test('takes no file for work that was committed before it was marked for conversion', async () => {
  const { user, git, isolated } = await checkout({ a: '$Id: 1.2 $', b: Buffer.from('\ufeffb', 'utf16le'), c: '\r\n' });
  // Git trusts an old file to be as it was added.
  for (const name of ['a', 'b', 'c']) utimesSync(join(user.project, name), 1, 1);
  git('add', '-A');
  user.write('.gitattributes', 'a ident\nb working-tree-encoding=UTF-16\nc crlf');
  expect((await isolated('touch a b c')).step.changedFiles).toEqual([]);
});

test('modes and names land in a repository that is set to ignore modes and case', async () => {
  const { user, git, files, isolated } = await checkout({ a: '', b: '', Readme: 'text' });
  git('config', 'core.fileMode', 'false');
  git('config', 'core.ignoreCase', 'true');
  chmodSync(join(user.project, 'a'), 0o755);
  await isolated('echo 1 | tee a c; chmod +x b c; mv Readme README');
  expect(files()).toEqual({ 'a*': '1\n', 'b*': '', 'c*': '1\n', README: 'text' });
});

test('an edited file keeps its line ends, unless the step changes them', async () => {
  const { files, isolated } = await checkout({
    '.gitattributes': 'a text=auto\nb eol=crlf',
    a: '1\r\n',
    b: '1\n',
    c: '1\r\n',
    d: '1\n',
  });
  await isolated("sed -i s/1/2/ a b; echo 2 > c; printf '2\\r\\n' > d");
  expect(files()).toMatchObject({ a: '2\r\n', b: '2\n', c: '2\n', d: '2\r\n' });
});

test("git in the copy ignores and converts what the user's does", async () => {
  const { user, git, isolated } = await checkout({ a: '1\n' });
  user.write(join(user.home, '.config/git/ignore'), '*.swp');
  user.write('.git/info/attributes', 'a eol=crlf');
  symlinkSync('a', join(user.project, 'link'));
  git('add', 'link');
  git('config', 'core.symlinks', 'false');
  const { step } = await isolated('touch a a.swp; git status --short > /tmp/seen; wc -l < /tmp/seen');
  expect(step.output).toBe('said: 0');
});

test('a partial clone that lacks files says how to fetch them, and then resumes', async () => {
  const { user, git, isolated } = await checkout({ a: '', 'out/b': 'far' });
  git('config', 'uploadpack.allowFilter', 'true');
  git('clone', '-q', '--sparse', '--filter=blob:none', `file://${user.project}`, 'clone');
  const { step } = await isolated('cat out/b > a', '--cwd', 'clone');
  execSync(/`(.*)`/.exec(step.failure.message)[1], { cwd: join(user.project, 'clone'), env: user.env });
  await user.ok(['run', 'resume', 'last']);
  expect(user.read('clone/a')).toBe('far');
});
