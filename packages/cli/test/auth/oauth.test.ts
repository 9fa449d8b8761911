import { once } from 'node:events';
import { cpSync, existsSync, readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, dirname, join } from 'node:path';
import { execa } from 'execa';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { secureUrl } from '../../../core/src/credentials/oauth/secure-url.ts';
import { calls, chatServer, httpError } from '../harness/chat-server.ts';
import { PROTOCOLS, protocolServer } from '../harness/protocol-server.ts';
import { ERRAND, newUser } from '../harness/user.ts';
import { approve, CLIENT_SECRET, issuerServer } from './issuer.ts';

const LOGIN = ['auth', 'openai-compatible', 'login'];
const tokenOf = ({ headers }) => headers.authorization.slice('Bearer '.length);
const onBuckets = (...buckets) => ({ auth: { type: 'oauth', buckets } });

/** A user whose profile is on the bucket `work`, and a model that takes only the issuer's valid tokens. */
async function setUp() {
  const user = newUser();
  const issuer = await issuerServer();
  const refused = new Set();
  const model = await chatServer(async (response, request) => {
    const token = tokenOf(request);
    if (token === 'spare-key' || (!refused.has(token) && (await issuer.isValid(token)))) return { reply: 'Done.' };
    httpError(401, { message: `Bad token ${token}` })(response);
  });
  user.agentOn(model.url, {}, onBuckets('work'));
  const path = join(user.store, 'buckets/openai-compatible/work.json');
  const stored = () => JSON.parse(user.read(path));
  const change = (fields) => user.write(path, { ...stored(), oauth: { ...stored().oauth, ...fields } });
  const start = (...flags) => user.run([...LOGIN, 'work', '--issuer', issuer.url, '--client-id', 'cli', ...flags]);
  const logIn = async (...flags) => {
    const result = await approve(start(...flags));
    expect(result.exitCode, result.stderr).toBe(0);
    return result;
  };
  const expire = () => change({ renewAt: 1, expiresAt: 1 });
  return { user, issuer, model, refused, path, stored, change, expire, start, logIn };
}

test('a browser login uses PKCE, and the next bucket needs no flags', async () => {
  const { user, issuer, model, stored, logIn } = await setUp();
  const { stderr } = await logIn('--quiet');
  expect(stderr).toMatch(/waits for up to 300 s\.\nhttp:.*code_challenge_method=S256/);
  const { step } = await user.task();
  expect([step.status, issuer.grants]).toEqual(['succeeded', ['authorization_code']]);
  expect(model.requests.map(tokenOf)).toEqual([stored().oauth.accessToken]);
  expect((await approve(user.run([...LOGIN, 'second']))).exitCode).toBe(0);
  const status = await user.ok(['auth', 'status', '--json']);
  expect(JSON.parse(status.stdout)).toMatchObject([
    { bucket: 'second', type: 'oauth', state: 'ready', issuer: issuer.url, isCurrent: false },
    { bucket: 'work', isCurrent: true, profiles: ['p'] },
  ]);
  expect(status.stdout + stderr).not.toContain(stored().oauth.accessToken);
});

test('a device login shows its code, and can be refreshed', async () => {
  const { user, issuer, logIn, expire } = await setUp();
  expect((await logIn('--method', 'device')).stderr).toMatch(/give the code [A-Z]{4}-[A-Z]{4}/);
  expire();
  expect((await user.task()).exitCode).toBe(0);
  expect(issuer.grants).toEqual(['urn:ietf:params:oauth:grant-type:device_code', 'refresh_token']);
});

test.each(Object.keys(PROTOCOLS))('a client-credentials token goes as a bearer on %s', async (protocol) => {
  const [user, issuer, model] = [newUser(), await issuerServer(), await protocolServer(protocol, { content: 'Done.' })];
  const flags = ['--method', 'client-credentials', '--issuer', issuer.url, '--client-id', 'job'];
  await user.ok(['auth', model.provider, 'login', ...flags], { input: `${CLIENT_SECRET}\n` });
  user.agentOn(model.url, {}, { provider: model.provider, ...onBuckets('default') });
  expect((await user.task()).exitCode).toBe(0);
  const [request] = model.requests;
  expect(await issuer.isValid(tokenOf(request))).toBe(true);
  expect(Object.keys(request.headers).filter((name) => name.includes('key'))).toEqual([]);
});

test('client credentials come from a variable, and a wrong secret stores nothing', async () => {
  const { user, issuer, path, expire } = await setUp();
  const args = [
    ...LOGIN,
    'work',
    '--method',
    'client-credentials',
    '--issuer',
    issuer.url,
    '--client-id',
    'job',
    '--client-secret-env',
    'S',
  ];
  expect(await user.run(args)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('S is not set') });
  expect(await user.run(args, { env: { S: 'wrong' } })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('invalid_client'),
  });
  expect(existsSync(path)).toBe(false);
  await user.ok(args, { env: { S: CLIENT_SECRET } });
  expire();
  expect((await user.task()).exitCode).toBe(0);
  expect(issuer.grants).toEqual(['client_credentials', 'client_credentials']);
});

test('ten processes share one refresh, and the rotated token is kept', async () => {
  const { user, issuer, logIn, expire } = await setUp();
  await logIn();
  expire();
  const results = await Promise.all(Array.from({ length: 10 }, () => user.task()));
  expect(results.map(({ exitCode }) => exitCode)).toEqual(Array(10).fill(0));
  expect(issuer.grants).toEqual(['authorization_code', 'refresh_token']);
  expire();
  expect((await user.task()).exitCode).toBe(0);
});

test('the OAuth library is loaded only for a refresh', async () => {
  const { user, logIn, expire } = await setUp();
  await logIn();
  const dist = dirname(ERRAND);
  const isLibrary = (file) =>
    file.endsWith('.cjs') && user.read(join(dist, file)).includes('.well-known/openid-configuration');
  const copy = join(user.root, 'dist');
  const library = readdirSync(dist).filter(isLibrary);
  cpSync(dist, copy, { recursive: true, filter: (path) => !library.includes(basename(path)) });
  const args = [join(copy, basename(ERRAND)), 'task', 'agent', 'Go.'];
  const run = () =>
    execa(process.execPath, args, { cwd: user.project, env: user.env, extendEnv: false, reject: false });
  expect((await run()).exitCode).toBe(0);
  expire();
  expect((await run()).exitCode).not.toBe(0);
});

test('a 401 is answered with one refresh', async () => {
  const { user, issuer, model, refused, stored, logIn } = await setUp();
  await logIn();
  refused.add(stored().oauth.accessToken);
  expect((await user.task()).exitCode).toBe(0);
  expect([model.requests.length, issuer.grants]).toEqual([2, ['authorization_code', 'refresh_token']]);
});

test('a second 401 cools the bucket down; a refresh leaves that, and a new login clears it', async () => {
  const { user, issuer, stored, logIn } = await setUp();
  await logIn();
  const model = await chatServer((response, request) => void httpError(401, { message: tokenOf(request) })(response));
  user.agentOn(model.url, {}, onBuckets('work'));
  const { exitCode, step, stdout, stderr } = await user.task();
  expect([exitCode, step.failure.kind, model.requests.length, issuer.grants.length]).toEqual([4, 'auth', 2, 2]);
  expect(step.failure.message).toContain('/auth openai-compatible login work');
  for (const request of model.requests) expect(stdout + stderr).not.toContain(tokenOf(request));
  const state = async () => (await user.json(['profile', 'status', 'p'])).members[0].state;
  const { id } = stored();
  expect(await state()).toBe('cooling down');
  await user.task();
  expect([stored().id, await state()]).toEqual([id, 'cooling down']);
  await logIn();
  expect(await state()).toBe('ready');
});

test('a revoked login gives way to the next bucket, and shows as expired', async () => {
  const { user, issuer, model, stored, logIn, expire } = await setUp();
  await logIn();
  await user.ok([...LOGIN, 'spare', '--method', 'key'], { input: 'spare-key' });
  user.agentOn(model.url, {}, onBuckets('work', 'spare'));
  await issuer.revoke(stored().oauth.refreshToken);
  expire();
  expect((await user.task()).exitCode).toBe(0);
  expect(model.requests.map(tokenOf)).toEqual(['spare-key']);
  expect(await user.json(['auth', 'openai-compatible', 'status', 'work'])).toMatchObject([{ state: 'expired' }]);
  expect((await user.run(['doctor'])).stdout).toMatch(/bucket work.*login has ended/s);
});

test('an outage of the issuer costs neither a token that still lasts nor the login', async () => {
  const { user, issuer, logIn, change, expire } = await setUp();
  await logIn();
  issuer.isDown = true;
  change({ renewAt: 1 });
  expect((await user.task()).exitCode).toBe(0);
  expire();
  expect((await user.task()).step.failure.message).toMatch(/answered 503.*login is kept/);
  const [{ until }] = (await user.json(['profile', 'status', 'p'])).members;
  expect(Date.parse(until) - Date.now()).toBeLessThan(31_000);
  issuer.isDown = false;
  expect((await user.task()).exitCode).toBe(0);
});

test('a token that was refreshed in mid-run is redacted from tool results', async () => {
  const { user, logIn, expire } = await setUp();
  await logIn();
  expire();
  const model = await chatServer((_response, request) => {
    user.write('log.txt', tokenOf(request));
    return { reply: calls(['read', { path: 'log.txt' }]) };
  }, 'Done.');
  user.agentOn(model.url, {}, onBuckets('work'));
  await user.task();
  expect(model.toolResults()).toEqual([expect.stringContaining('[redacted by errand]')]);
});

test.each(['browser', 'device'])('a %s login that nobody answers ends', async (method) => {
  const { start, path } = await setUp();
  const { exitCode, stderr } = await start('--method', method, '--timeout', '0.3');
  expect([exitCode, existsSync(path)]).toEqual([2, false]);
  expect(stderr).toContain('Nobody logged in within 0.3 s');
});

test('an https issuer is reached through the proxy', async () => {
  const tunnels = [];
  const proxy = createServer().on('connect', ({ url }, socket) => {
    tunnels.push(url);
    socket.end('HTTP/1.1 502 Bad Gateway\r\n\r\n');
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void proxy.close());
  const { host } = new URL((await issuerServer()).url);
  const env = { HTTPS_PROXY: `http://127.0.0.1:${proxy.address().port}` };
  const { exitCode, stderr } = await newUser().run([...LOGIN, '--issuer', `https://${host}`, '--client-id', 'cli'], {
    env,
  });
  expect([exitCode, tunnels]).toEqual([2, [host]]);
  expect(stderr).toContain('through the proxy');
});

test('plain http is for loopback alone', () => {
  for (const host of ['localhost', '127.0.0.1:9', '[::1]']) expect(secureUrl(`http://${host}`, 'It').host).toBe(host);
  const starts = fc.constantFrom('', 'localhost.', '127.0.0.1.', 'localhost@');
  fc.assert(
    fc.property(starts, fc.domain(), (start, domain) => {
      expect(() => secureUrl(`http://${start}${domain}`, 'It')).toThrow('only on loopback');
    }),
    { seed: 1 },
  );
});
