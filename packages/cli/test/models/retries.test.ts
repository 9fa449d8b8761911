import { join } from 'node:path';
import { expect, test } from 'vitest';
import { calls, chatServer, frame, frames, httpError } from '../harness/chat-server.ts';
import { newUser } from '../harness/user.ts';

async function noticesOf(user) {
  const { exitCode, stdout } = await user.run(['task', 'agent', 'Go.', '--events']);
  const events = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  return { exitCode, notices: events.filter(({ type }) => type === 'retry' || type === 'failover') };
}

function balancer(user, ...profiles) {
  user.write(join(user.store, 'profiles/all.json'), { type: 'loadbalancer', policy: 'failover', profiles });
  user.subagent('agent', 'all');
}

test.each([
  [undefined, 6],
  [3, 3],
  [0, 1],
])('with retries %s, makes %i attempts at an endless 429', async (retries, attempts) => {
  const [user, server] = [newUser(), await chatServer(httpError(429))];
  user.agentOn(server.url, { retries });
  const { exitCode, step } = await user.task();
  expect([exitCode, step.failure.kind, server.requests.length]).toEqual([4, 'rate_limit', attempts]);
});

test("doubles the wait, and takes the server's hint as a minimum", async () => {
  const hinted = httpError(429, { message: 'No.' }, { 'retry-after-ms': '300' });
  const [user, server] = [newUser(), await chatServer(httpError(500), httpError(500), hinted, 'Done.')];
  user.agentOn(server.url, { retrywait: 40 });
  const { exitCode, notices } = await noticesOf(user);
  expect(exitCode).toBe(0);
  // A notice gives what is left of a wait, which load makes shorter. It makes the gap between requests longer.
  const gaps = server.requests.slice(1).map(({ at }, before) => at - server.requests[before].at);
  for (const [at, [least, most]] of [
    [30, 40],
    [60, 80],
    [300, 300],
  ].entries()) {
    expect(gaps[at]).toBeGreaterThanOrEqual(least - 2);
    expect(notices[at].delayMs).toBeLessThanOrEqual(most);
  }
});

test.each([
  ['auth', httpError(401)],
  ['not_found', httpError(404)],
  ['bad_request', httpError(400)],
  ['quota', httpError(429, { type: 'insufficient_quota' })],
  ['context_overflow', httpError(500, { message: 'The request exceeds the available context size' })],
  ['rate_limit', httpError(429, {}, { 'retry-after': '3600' })],
  ['overloaded', httpError(500, {}, { 'x-should-retry': 'false' })],
])('does not retry a lasting %s', async (kind, reply) => {
  const [user, server] = [newUser(), await chatServer(reply)];
  user.agentOn(server.url);
  const { exitCode, step } = await user.task();
  expect([exitCode, step.failure.kind, server.requests.length]).toEqual([4, kind, 1]);
});

test('stops a Gemini reply that says for ever that it continues', async () => {
  const candidate = { content: { parts: [{ text: 'More' }] }, finishReason: 'CONTINUATION' };
  let count = 0;
  const continuing = (response) =>
    void frames(frame({ candidates: [{ ...candidate, continuationToken: `t${count++}` }] }))(response);
  const [user, server] = [newUser(), await chatServer(continuing)];
  user.agentOn(server.url, {}, { provider: 'gemini' });
  const { exitCode, step } = await user.task();
  expect([exitCode, step.failure.kind, server.requests.length]).toEqual([4, 'malformed_reply', 16]);
});

test('a signal ends the wait before a retry', async () => {
  const [user, server] = [newUser(), await chatServer(httpError(500))];
  user.agentOn(server.url, { retrywait: 600_000 });
  const running = user.run(['task', 'agent', 'Go.', '--events']);
  running.stdout.on('data', (chunk) => String(chunk).includes('"retry"') && running.kill('SIGTERM'));
  expect((await running).exitCode).toBe(143);
});

test('reuses its socket, and does not count a stale one as a failure', async () => {
  const sockets = [];
  const listing = (response) => sockets.push(response.socket) && { reply: calls(['ls', {}]) };
  const closing = (response) => sockets.push(response.socket.destroy()) && undefined;
  const [user, server] = [newUser(), await chatServer(listing, listing, closing, 'Done.')];
  user.agentOn(server.url, { retries: 1 });
  expect(await noticesOf(user)).toEqual({ exitCode: 0, notices: [] });
  expect(new Set(sockets).size).toBe(1);
});

test('a balancer fails over in order, and stays on the member that works', async () => {
  const user = newUser();
  const servers = [
    await chatServer(httpError(503)),
    await chatServer(httpError(401)),
    await chatServer(calls(['ls', {}]), 'Done.'),
  ];
  for (const [index, { url }] of servers.entries()) user.profile(`m${index}`, url, { 'auth-key': `key-${index}` });
  balancer(user, 'm0', 'm1', 'm2');
  const { exitCode, notices } = await noticesOf(user);
  expect(exitCode).toBe(0);
  expect(notices.map(({ type, backend }) => `${type} ${backend.profile}`)).toEqual([
    'retry m0',
    'failover m0',
    'failover m1',
  ]);
  expect(
    servers.map(({ requests }) => requests.map(({ headers }) => headers.authorization.slice(-1)).join('')),
  ).toEqual(['00', '1', '22']);
});

test("when every member fails, the error gives each one's reason", async () => {
  const user = newUser();
  user.profile('a', (await chatServer(httpError(402, { message: 'Pay up.' }))).url);
  user.profile('b', (await chatServer(httpError(404, { message: 'No such model.' }))).url);
  balancer(user, 'a', 'b');
  const { exitCode, step } = await user.task();
  expect(exitCode).toBe(4);
  expect(step.failure.message).toMatch(/a: .*Pay up.*\nb: .*No such model/);
});

test('a member without its key is skipped with a warning, unless all are', async () => {
  const [user, server] = [newUser(), await chatServer('Done.')];
  user.profile('a', server.url, { 'auth-key-env': 'KEY_A' });
  user.profile('b', server.url, { 'auth-key-env': 'KEY_B' });
  balancer(user, 'a', 'b');
  expect(await user.run(['task', 'agent', 'Go.'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/KEY_A.*KEY_B/s),
  });
  expect(server.requests).toEqual([]);
  const result = await user.task([], { env: { KEY_B: 'key-b' } });
  expect(result).toMatchObject({ exitCode: 0, stderr: expect.stringMatching(/Skipping.*KEY_A/) });
});
