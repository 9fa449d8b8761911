import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { calls, chatServer } from '../harness/chat-server.ts';
import { newUser } from '../harness/user.ts';
import { containing, useTools } from './use-tools.ts';

test('bad arguments come back as errors, and the run goes on', async () => {
  const user = newUser();
  user.write('a', 'kept');
  const { results, step } = await useTools(user, [
    ['read', '{"path": "a'],
    ['read', '["a"]'],
    ['read', {}],
    ['read', { path: 7 }],
    ['read', { path: 'a', limit: 0 }],
    ['read', { path: 'a\0' }],
    ['write', { path: 'a', content: null }],
    ['write', { path: 'a', content: 'more', append: true }],
    ['write', { path: 'a', content: '\ud83d' }],
    ['give_up', {}],
    ['constructor', {}],
  ]);
  expect(results).toEqual(
    containing(
      'not valid JSON',
      'not a JSON object',
      '"path" is missing. Call again with {path, offset?, limit?}.',
      '"path" must be of type string',
      'must be 1 or more',
      'NUL',
      '"content" is missing',
      '"append" is not known',
      'half of a character',
      '"reason" is missing',
      'Unknown tool "constructor". Your tools: read, ls, glob, grep, write',
    ),
  );
  expect([user.read('a'), step.denials]).toEqual(['kept', []]);
});

test('arguments whose meaning is plain are accepted', async () => {
  const user = newUser();
  user.write('a', '1\n2\n');
  const { results } = await useTools(user, [
    ['ls', ''],
    ['ls', { path: '' }],
    ['read', { path: 'a', offset: null, limit: null }],
    ['read', { path: 'a', offset: '2' }],
    ['read', { path: 'a', offset: 0 }],
  ]);
  expect(results).toEqual(['a', 'a', '1\n2\n', '2\n', '1\n2\n']);
});

test('a tool that was not offered is denied when called', async () => {
  const user = newUser();
  const { results, step, server } = await useTools(user, [['write', { path: 'a', content: '' }]], ['--tools', 'read']);
  expect(server.offeredTools()).toEqual(['read', 'give_up']);
  expect(results).toEqual(
    containing('"write" is not allowed in this task: it is withheld by --tools. Your tools: read, give_up.'),
  );
  expect(step.denials).toHaveLength(1);
  expect(existsSync(join(user.project, 'a'))).toBe(false);
});

test('changes in one turn run in order, and each read sees those before it', async () => {
  const user = newUser();
  user.write('n', '0');
  const steps = Array.from({ length: 20 }, (_, n) => [
    ['read', { path: 'n' }],
    ['edit', { path: 'n', old_string: `${n}`, new_string: `${n + 1}` }],
  ]);
  const { results, step } = await useTools(user, [...steps.flat(), ...Array(20).fill(['read', { path: 'n' }])]);
  expect(results).toEqual([...steps.flatMap((_, n) => [`${n}`, 'Edited n.']), ...Array(20).fill('20')]);
  expect(step.changedFiles).toEqual(['n']);
});

test('nothing runs after give_up', async () => {
  const user = newUser();
  const write = (path) => ['write', { path, content: '' }];
  user.agentOn((await chatServer(calls(write('a'), ['give_up', { reason: 'No spec.' }], write('b')))).url);
  const { exitCode, step } = await user.task();
  expect([exitCode, step.changedFiles]).toEqual([1, ['a']]);
  expect(step.failure.message).toContain('No spec.');
  expect(existsSync(join(user.project, 'b'))).toBe(false);
});

test.each([
  [['--tools', 'read,ls,glob,grep'], 1700],
  [[], 3300],
])('the declarations for %j take under %i bytes', async (args, most) => {
  const { server } = await useTools(newUser(), [['ls', {}]], args);
  expect(JSON.stringify(server.requests[0].body.tools).length).toBeLessThan(most);
});
