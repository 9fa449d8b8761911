import { chmodSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { calls, chatServer } from '../harness/chat-server.ts';
import { ERRAND, newUser } from '../harness/user.ts';
import { containing, useTools } from './use-tools.ts';

const edit = (path, old_string, new_string, replace_all) => ['edit', { path, old_string, new_string, replace_all }];

test('an edit is literal, and keeps line endings, the BOM and all other bytes', async () => {
  const user = newUser();
  const cases = [
    ['a.b a+b', 'a+b', "$& $$ $1 $` $'", "a.b $& $$ $1 $` $'"],
    ['x x', 'x', '$&$$', '$&$$ $&$$', true],
    ['a\r\nb\r\nc', 'a\nb', 'a\nnew\nb', 'a\r\nnew\r\nb\r\nc'],
    ['a\r\nb\r\n', 'a\r\nb', 'x\r\ny\nz', 'x\r\ny\r\nz\r\n'],
    ['a\r\nb', 'b', 'b\nc', 'a\r\nb\r\nc'],
    ['a\r\nb\r\n', '\nb', '', 'a\r\n'],
    ['a\r\nb\nc\r\n', 'a\nb\nc', 'A\nB\nC', 'A\r\nB\nC\r\n'],
    ['a\r\nx\nx\r\n', 'x', 'y\nz', 'a\r\ny\nz\ny\r\nz\r\n', true],
    ['a\nb\n', 'a', 'a\r\nx', 'a\r\nx\nb\n'],
    ['\ufeffa\r\n', 'a\n', 'b\n', '\ufeffb\r\n'],
    ['\ufeffa', '\ufeffa', 'b', '\ufeffb'],
  ];
  for (const [n, [before]] of cases.entries()) user.write(`${n}`, before);
  const list = cases.map(([, old, next, , all], n) => edit(`${n}`, old, next, all));
  await useTools(user, list);
  expect(cases.map((_, n) => user.read(`${n}`))).toEqual(cases.map(([, , , after]) => after));
});

test('an edit in doubt changes nothing', async () => {
  const user = newUser();
  user.write('a', 'aaa b b');
  user.write('many', 'x'.repeat(100_000));
  const latin = user.write('latin', Buffer.from('café b', 'latin1'));
  user.write('wide', Buffer.from('b', 'utf16le'));
  chmodSync(user.write('locked', 'b'), 0o444);
  const { results, step } = await useTools(user, [
    edit('a', 'b', 'c'),
    edit('a', 'aa', 'c'),
    edit('a', 'z', 'c'),
    edit('a', '', 'c', true),
    edit('a', 'aaa', 'aaa'),
    edit('many', 'x', 'y'.repeat(10_000), true),
    edit('latin', 'b', 'c'),
    edit('wide', 'b', 'c'),
    edit('no/file', 'b', 'c'),
    edit('locked', 'b', 'c'),
    ['write', { path: 'locked', content: 'c' }],
  ]);
  expect(results).toEqual([
    ...containing('2 times', 'more than once', 'not found', 'is empty', 'nothing would change', 'too large'),
    ...containing('not UTF-8', 'not UTF-8', 'no such file', 'read-only', 'read-only'),
  ]);
  expect([step.changedFiles, user.read('a'), readFileSync(latin, 'latin1')]).toEqual([[], 'aaa b b', 'café b']);
  expect(readdirSync(user.project)).not.toContain('no');
});

test('write makes folders and keeps modes, and only real changes are listed', async () => {
  const user = newUser();
  const [script, key] = [user.write('script', 'a'), user.write('key', 'a')];
  chmodSync(script, 0o777);
  chmodSync(key, 0o600);
  user.write('same', 'a');
  const paths = ['x/y/new', 'script', 'x', 'z/', 'key/under'];
  const { results, step } = await useTools(user, [
    ...paths.map((path) => ['write', { path, content: 'b\r\n' }]),
    ['write', { path: 'same', content: 'a' }],
    edit('key', 'a', 'b'),
  ]);
  expect(results).toEqual(
    containing('Wrote', 'Wrote', 'is a folder', 'a folder', 'not a directory', 'Wrote', 'Edited'),
  );
  expect(step.changedFiles.toSorted()).toEqual(['key', 'script', 'x/y/new']);
  expect([user.read('x/y/new'), user.read('script')]).toEqual(['b\r\n', 'b\r\n']);
  expect([script, key].map((file) => statSync(file).mode & 0o777)).toEqual([0o777, 0o600]);
});

test('a write that runs out of room leaves the old file and no other', async () => {
  const user = newUser();
  const before = `start\n${'x'.repeat(2_000_000)}`;
  user.write('a', before);
  const server = await chatServer(calls(edit('a', 'start', 'begin')), 'Done.');
  user.agentOn(server.url);
  const command = ['-c', 'ulimit -f 1000 && exec "$@"', 'sh', process.execPath, ERRAND, 'task', 'agent', 'Go.'];
  await execa('sh', command, { cwd: user.project, env: user.env, extendEnv: false, stdin: 'ignore' });
  expect(server.toolResults()).toEqual(containing("can't be saved for an undo: file too large."));
  expect([user.read('a') === before, readdirSync(user.project)]).toEqual([true, ['a']]);
});

test('move never overwrites, and delete takes a file or an empty folder', async () => {
  const user = newUser();
  for (const name of ['a', 'b', 'gone', 'd/e/f', 'd/g']) user.write(name, name);
  mkdirSync(join(user.project, 'empty'));
  const { results, step } = await useTools(user, [
    ['move', { from: 'a', to: 'b' }],
    ['move', { from: 'a', to: 'new/' }],
    ['move', { from: 'absent', to: 'new/x' }],
    ['move', { from: 'd', to: 'd/in/side' }],
    ['delete', { path: 'd' }],
    ['delete', { path: '' }],
    ['move', { from: 'd', to: 'x/y' }],
    ['delete', { path: 'empty' }],
    ['delete', { path: 'gone' }],
  ]);
  expect(results).toEqual([
    ...containing('already exists', 'names a folder', 'no such file', 'into itself', 'not empty', 'directory itself'),
    ...['Moved d to x/y.', 'Deleted empty.', 'Deleted gone.'],
  ]);
  expect(step.changedFiles.toSorted()).toEqual(['d/e/f', 'd/g', 'gone', 'x/y/e/f', 'x/y/g']);
  expect([readdirSync(user.project).sort(), user.read('b')]).toEqual([['a', 'b', 'x'], 'b']);
});
