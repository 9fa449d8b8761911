import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { newUser } from '../harness/user.ts';
import { commitAll } from '../sandbox/shell.ts';
import { containing, useTools } from './use-tools.ts';

test('the file tools neither show nor move an untracked .env, and a tracked one is ordinary', async () => {
  const user = newUser();
  user.write('app/.env.example', 'sample');
  commitAll(user.project);
  user.write('conf/.env.local', 'sample secret');
  symlinkSync('conf/.env.local', join(user.project, 'alias'));
  const denied = [
    ['read', { path: 'alias' }],
    ['grep', { pattern: '.', path: 'conf/.env.local' }],
    ['write', { path: 'conf/.env.local', content: '' }],
    ['move', { from: 'conf/.env.local', to: 'x' }],
    ['move', { from: 'conf', to: 'x' }],
  ];
  const { results, step } = await useTools(user, [
    ['ls', { path: 'conf' }],
    ['glob', { pattern: '*' }],
    ['grep', { pattern: 'sample' }],
    ['move', { from: 'app', to: 'lib' }],
    ...denied,
  ]);
  expect(results).toEqual([
    '[The folder is empty.]',
    'app/.env.example',
    'app/.env.example:1:sample',
    'Moved app to lib.',
    ...denied.map(() => expect.stringContaining('hidden')),
  ]);
  expect(step.denials).toHaveLength(denied.length);
  const lifted = await useTools(user, [['read', { path: 'alias' }]], ['--allow', 'read(.env.local)']);
  expect(lifted.results).toEqual(['sample secret']);
});

test("no change takes a file out of a rule's reach, or tells what it holds", async () => {
  const user = newUser();
  user.write('a/private/x', 'secret');
  user.write('b/kept/x', '');
  user.write('c/kept/x', '');
  const list = [
    ['move', { from: 'a', to: 'z' }],
    ['move', { from: 'a/private/x', to: 'z' }],
    ['edit', { path: 'a/private/x', old_string: 's', new_string: 't' }],
    ['move', { from: 'b', to: 'z' }],
    ['move', { from: 'c', to: 'd' }],
  ];
  const rules = ['read(a/private/**)', 'write(b/kept/**)', 'write(d/kept/**)'].flatMap((rule) => ['--deny', rule]);
  const { results } = await useTools(user, [...list, ['grep', { pattern: 'secret' }]], rules);
  expect(results).toEqual([...list.map(() => expect.stringContaining('forbids it')), 'No matches.']);
});

test('a rule or full mode reaches outside, where only full mode shows secrets', async () => {
  const user = newUser();
  const folder = join(user.root, 'other');
  const [note, env] = ['note', '.env'].map((name) => user.write(join(folder, name), 'text'));
  const list = [
    ['grep', { pattern: 'text', path: folder }],
    ['read', { path: env }],
    ['write', { path: note, content: 'new' }],
  ];
  const ruled = await useTools(user, list, ['--allow', `read(${folder}/**)`]);
  expect(ruled.results).toEqual([`${note}:1:text`, ...containing('hidden', 'outside')]);
  const full = await useTools(user, list, ['--permissions', 'full']);
  expect(full.results).toEqual([`${env}:1:text\n${note}:1:text`, 'text', `Wrote ${note}.`]);
});

test('in ask mode with no terminal, a change is denied and a read is not', async () => {
  const user = newUser();
  user.write('a', 'old');
  const list = [
    ['write', { path: 'a', content: 'new' }],
    ['read', { path: 'a' }],
  ];
  const { results } = await useTools(user, list, ['--permissions', 'ask']);
  expect(results).toEqual([...containing('needs approval'), 'old']);
});

test('a change may keep the redaction marker, but not add it', async () => {
  const user = newUser();
  const marker = '[redacted by errand]';
  user.write('a', 'key');
  user.write('b', `${marker} old`);
  const { results } = await useTools(user, [
    ['write', { path: 'a', content: marker }],
    ['edit', { path: 'a', old_string: 'key', new_string: marker }],
    ['write', { path: 'b', content: `${marker} new` }],
  ]);
  expect([results, user.read('a')]).toEqual([containing('Refused', 'Refused', 'Wrote'), 'key']);
});
