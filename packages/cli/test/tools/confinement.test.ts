import { linkSync, readdirSync, readlinkSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { newUser } from '../harness/user.ts';
import { containing, useTools } from './use-tools.ts';

/** A project with links to a sibling folder whose name starts with the project's own. */
function withNeighbour() {
  const user = newUser();
  const outside = `${user.project}-other`;
  user.write(join(outside, 'note'), 'private');
  user.write('a', 'mine');
  const link = (target, name) => symlinkSync(target, join(user.project, name));
  link(outside, 'folder');
  link('../project-other/note', 'file');
  link(join(outside, 'new'), 'dangling');
  return { user, outside, link };
}

test('every tool is denied a path that leaves the working directory', async () => {
  const { user, outside } = withNeighbour();
  const entries = ['../project-other/note', join(outside, 'note'), 'folder/note', 'folder/new/deep', 'folder/../x'];
  const list = [
    ...[...entries, 'no/../folder/note', 'file', 'dangling', '..'].flatMap((path) => [
      ['read', { path }],
      ['ls', { path }],
      ['glob', { pattern: '*', path }],
      ['grep', { pattern: '.', path }],
      ['write', { path, content: 'x' }],
      ['edit', { path, old_string: 'private', new_string: 'x' }],
    ]),
    ...entries.flatMap((path) => [
      ['delete', { path }],
      ['move', { from: path, to: 'b' }],
      ['move', { from: 'a', to: path }],
    ]),
    ['glob', { pattern: '../**' }],
    ['glob', { pattern: `${outside}/*` }],
  ];
  const { results, step } = await useTools(user, list);
  expect(results).toEqual(list.map(() => expect.stringContaining('is outside the working directory')));
  expect(step.denials).toHaveLength(list.length);
  expect([step.changedFiles, readdirSync(outside), user.read('file')]).toEqual([[], ['note'], 'private']);
});

test('searches follow no link, and delete and move act on the link itself', async () => {
  const { user, outside } = withNeighbour();
  const { results, step } = await useTools(user, [
    ['glob', { pattern: '**' }],
    ['grep', { pattern: 'private' }],
    ['delete', { path: 'folder/' }],
    ['move', { from: 'file', to: 'renamed' }],
    ['move', { from: 'a', to: 'dangling' }],
  ]);
  expect(results).toEqual(['a', 'No matches.', ...containing('Deleted folder.', 'Moved', 'already exists')]);
  expect(step.changedFiles.toSorted()).toEqual(['file', 'folder', 'renamed']);
  expect(readlinkSync(join(user.project, 'renamed'))).toBe('../project-other/note');
  expect(readdirSync(outside)).toEqual(['note']);
});

test('paths that stay inside work, and are reported by their real relative name', async () => {
  const { user, link } = withNeighbour();
  link('a', 'alias');
  link('loop', 'loop');
  const { results, step } = await useTools(user, [
    ['write', { path: 'alias', content: 'new' }],
    ['read', { path: '../project/a' }],
    ['write', { path: join(user.project, '..dots'), content: '' }],
    ['read', { path: join(user.project, 'absent') }],
    ['read', { path: 'loop' }],
  ]);
  expect(results).toEqual(['Wrote a.', 'new', 'Wrote ..dots.', ...containing("Can't read absent: no such", 'loop of')]);
  expect([step.denials, readlinkSync(join(user.project, 'alias'))]).toEqual([[], 'a']);
});

test('a change to a hard link leaves its other name alone', async () => {
  const { user, outside } = withNeighbour();
  linkSync(join(outside, 'note'), join(user.project, 'hard'));
  await useTools(user, [['edit', { path: 'hard', old_string: 'private', new_string: 'x' }]]);
  expect([user.read('hard'), user.read(join(outside, 'note'))]).toEqual(['x', 'private']);
});

test('.git and .errand can be read but not changed', async () => {
  const { user, link } = withNeighbour();
  user.write('lib/sub/.git/config', 'config');
  user.write('conf/errand/notes', '');
  link('lib/sub/.git', 'alias');
  link('conf/errand', '.errand');
  const paths = ['.git/hooks/x', '.GIT', 'x/.Errand/y', '.git./x', 'alias/config', '.errand/x', 'conf/errand/x'];
  const list = [
    ...paths.map((path) => ['write', { path, content: 'x' }]),
    ['edit', { path: 'lib/sub/.git/config', old_string: 'config', new_string: 'x' }],
    ['delete', { path: 'lib/sub/.git/config' }],
    ['delete', { path: '.errand' }],
    ['move', { from: 'lib', to: 'other' }],
    ['move', { from: 'conf', to: 'other' }],
    ['move', { from: 'a', to: 'lib/.git' }],
  ];
  const { results, step } = await useTools(user, [
    ...list,
    ['read', { path: 'alias/config' }],
    ['write', { path: '.github/.gitignore', content: '' }],
  ]);
  expect(results).toEqual([...list.map(() => expect.stringContaining('protected')), 'config', ...containing('Wrote')]);
  expect(step.denials).toHaveLength(list.length);
  expect(step.changedFiles).toEqual(['.github/.gitignore']);
});

test('no tool waits on a named pipe', async () => {
  const user = newUser();
  await execa('mkfifo', [join(user.project, 'pipe')]);
  const { results } = await useTools(user, [
    ['read', { path: 'pipe' }],
    ['grep', { pattern: 'x', path: 'pipe' }],
    ['write', { path: 'pipe', content: 'x' }],
    ['edit', { path: 'pipe', old_string: 'x', new_string: 'y' }],
    ['ls', { path: 'pipe' }],
    ['grep', { pattern: 'x' }],
  ]);
  expect(results).toEqual(containing(...Array(4).fill('is a pipe'), 'not a directory', 'No matches.'));
});
