import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { calls, chatServer, httpError } from '../harness/chat-server.ts';
import { protocolServer } from '../harness/protocol-server.ts';
import { hasTerminal, onTerminal } from '../harness/terminal.ts';
import { newUser } from '../harness/user.ts';

const keyOf = (bucket) => `key-0123456789-of-${bucket}`;
const sentTo = ({ requests }) =>
  requests.map(({ headers }) => (headers['x-api-key'] ?? headers.authorization)?.split('-of-')[1]);
const onBuckets = (...buckets) => ({ auth: { type: 'oauth', buckets } });
const refusal = (part) => ({ exitCode: 2, stderr: expect.stringContaining(part) });

async function userWith(provider, ...buckets) {
  const user = newUser();
  for (const bucket of buckets) await user.ok(['auth', provider, 'login', bucket], { input: `${keyOf(bucket)}\r\n` });
  return user;
}

test('a team profile rotates on a rate limit and a spent quota, and the next run remembers', async () => {
  const team = ['team1@company.com', 'team2@company.com', 'team3@company.com'];
  const user = await userWith('anthropic', ...team);
  const model = await protocolServer('anthropic', httpError(429), httpError(402), { content: 'Done.' });
  const script = `/provider anthropic
/model claude-sonnet-4-6
/profile save model claude-team ${team.join(' ')}
/subagent save agent claude-team manual "Process files in batch."`;
  expect((await user.script(script)).exitCode).toBe(0);
  const env = { ANTHROPIC_BASE_URL: model.url, ANTHROPIC_API_KEY: keyOf('variable') };
  for (const _ of [1, 2]) expect((await user.task([], { env })).exitCode).toBe(0);
  expect(sentTo(model)).toEqual([...team, team[2]]);
  expect((await user.json(['profile', 'show', 'claude-team'])).auth).toEqual({ type: 'oauth', buckets: team });
  expect((await user.ok(['profile', 'show', 'claude-team'])).stdout).toContain(team.join(', '));
  expect(statSync(join(user.store, `buckets/anthropic/${team[0]}.json`)).mode & 0o777).toBe(0o600);
});

test('in a balancer, buckets rotate before members do, and missing ones are skipped', async () => {
  const user = await userWith('openai-compatible', 'a', 'b', 'c');
  const model = await chatServer(httpError(401), httpError(429), 'Done.');
  user.profile('none', model.url, {}, onBuckets('gone'));
  user.profile('first', model.url, {}, onBuckets('a', 'gone', 'b'));
  user.profile('second', model.url, {}, onBuckets('c'));
  user.balancer('lb', 'failover', ['none', 'first', 'second']);
  user.subagent('agent', 'lb');
  const { exitCode, stderr } = await user.task();
  expect([exitCode, sentTo(model)]).toEqual([0, ['a', 'b', 'c']]);
  expect(stderr).toContain('Skipping a member');
  expect(await user.run(['task', 'agent', 'Go.', '--profile', 'first'])).toMatchObject(
    refusal('/auth openai-compatible login gone'),
  );
});

test('only a switch changes the order that a profile lists', async () => {
  const user = await userWith('openai-compatible', 'a', 'b');
  const model = await chatServer('Done.');
  user.agentOn(model.url, {}, onBuckets('b', 'a'));
  await user.task();
  await user.ok(['auth', 'openai-compatible', 'switch', 'A']);
  await user.task();
  expect(sentTo(model)).toEqual(['b', 'a']);
});

test("the current bucket goes only to the provider's usual URL, after its variable", async () => {
  const user = await userWith('openai', 'z', 'a');
  const [usual, other] = [await chatServer('Done.'), await chatServer('Done.')];
  const env = { OPENAI_BASE_URL: usual.url };
  user.agentOn(undefined, {}, { provider: 'openai' });
  await user.task([], { env });
  await user.ok(['auth', 'openai', 'switch', 'a']);
  await user.task([], { env });
  await user.task([], { env: { ...env, OPENAI_API_KEY: keyOf('variable') } });
  user.agentOn(other.url, {}, { provider: 'openai' });
  await user.task([], { env });
  user.agentOn(other.url, {}, { provider: 'openai', auth: { type: 'oauth' } });
  expect(await user.run(['task', 'agent', 'Go.'], { env })).toMatchObject(refusal('Run /auth openai login, and name'));
  expect([sentTo(usual), sentTo(other)]).toEqual([['z', 'a', 'variable'], [undefined]]);
});

test('a save checks its buckets and asks before dropping one; load keeps them for their own server', async () => {
  const user = await userWith('openai', 'a', 'b');
  const { url } = await chatServer('Done.');
  const save = (...words) =>
    user.run(['profile', 'save', 'model', 'p', ...words, '--provider', 'openai', '--model', 'm']);
  const copied = async (name, ...flags) => {
    const [, shown] = await user.jsonAll([
      ['profile', 'save', 'model', name, ...flags],
      ['profile', 'show', name],
    ]);
    return shown.auth?.buckets;
  };
  expect(await save('a', 'c')).toMatchObject(refusal('/auth openai login'));
  expect(await save('a', '--key-env', 'K')).toMatchObject(refusal('not both'));
  expect((await save('a', 'b')).exitCode).toBe(0);
  expect(await save('a')).toMatchObject(refusal('drops its buckets b'));
  await user.ok(['profile', 'load', 'p']);
  expect(await copied('same')).toEqual(['a', 'b']);
  expect(await copied('moved', '--base-url', url)).toBeUndefined();
  expect(await copied('keyed', '--key-env', 'K')).toBeUndefined();
});

test('a logout names the profiles that use the bucket', async () => {
  const user = await userWith('openai-compatible', 'a', 'b', 'default');
  user.agentOn((await chatServer('Done.')).url, {}, onBuckets('a'));
  const logout = ['auth', 'openai-compatible', 'logout'];
  expect(await user.run([...logout, 'a'])).toMatchObject(refusal('need that login: p'));
  expect((await user.json(logout)).buckets).toEqual(['default']);
  expect(await user.json([...logout, '--all', '--yes'])).toMatchObject({ buckets: ['a', 'b'], profiles: ['p'] });
  expect(await user.json(['auth'])).toEqual([]);
});

test("any bucket's key is redacted from tool results, and a broken bucket hides no other", async () => {
  const user = await userWith('openai', 'a');
  const model = await chatServer(calls(['read', { path: 'log.txt' }]), 'Done.');
  user.write(join(user.store, 'buckets/openai/b.json'), '{');
  user.write('log.txt', keyOf('a'));
  user.agentOn(model.url);
  await user.task();
  expect(model.toolResults()).toEqual([expect.stringContaining('[redacted by errand]')]);
  expect(await user.json(['auth', 'openai'])).toMatchObject([{ state: 'ready' }, { state: 'broken' }]);
});

test.each([
  ['login', 'The provider comes first'],
  ['openai login', 'The key is empty'],
  ['openai login ../a', 'is a path'],
  ['openai login sk-0123456789abcdefghijkl', 'looks like a key'],
  ['openai login a sk-0123456789abcdefghijkl', 'stay in your history'],
  ['openai login --method device', '--issuer URL and --client-id ID'],
  ['openai login --issuer nonsense --client-id c', 'https://'],
  ['openai switch nobody', '/auth openai login'],
  ['claudecode login', "another program's login"],
])('/auth %s is refused', async (words, message) => {
  const result = await newUser().run(['auth', ...words.split(' ')]);
  expect(result).toMatchObject(refusal(message));
  expect(result.stderr).not.toContain('sk-');
});

test.runIf(hasTerminal)('a key typed at the prompt is stored, and never shown', async () => {
  const [user, server] = [newUser(), await chatServer('Done.')];
  const terminal = onTerminal(user, ['auth', 'openai-compatible', 'login', 'work']);
  await terminal.answer('Key', 'typed-secret\r');
  expect(await terminal.exitCode()).toBe(0);
  expect(terminal.raw()).not.toContain('typed');
  user.agentOn(server.url, {}, { auth: { type: 'oauth', buckets: ['work'] } });
  await user.task();
  expect(server.requests[0].headers.authorization).toBe('Bearer typed-secret');
});
