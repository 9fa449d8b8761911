import { join } from 'node:path';
import { expect, test } from 'vitest';
import { chatServer, frame, frames, httpError } from '../harness/chat-server.ts';
import { newUser } from '../harness/user.ts';

const KEY = 'sk-secret-0123456789';

/** The first request that a task makes, to a server that refuses it. */
async function sent(settings, provider, envFor = () => ({}), prepare = () => {}) {
  const [user, server] = [newUser(), await chatServer(httpError(401))];
  user.agentOn(server.url, settings, { provider });
  prepare(user);
  const result = await user.run(['task', 'agent', 'Go.'], { env: envFor(server.url) });
  return { ...result, request: server.requests[0] };
}

test.each([
  ['openai', 'OPENAI_API_KEY', 'OPENAI_BASE_URL', '/v1/chat/completions'],
  ['openai-responses', 'OPENAI_API_KEY', 'OPENAI_BASE_URL', '/v1/responses'],
  ['anthropic', 'ANTHROPIC_API_KEY', 'ANTHROPIC_BASE_URL', '/v1/messages'],
  ['gemini', 'GEMINI_API_KEY', 'GOOGLE_GEMINI_BASE_URL', '/v1/models/m:streamGenerateContent?alt=sse'],
  ['azure', 'AZURE_OPENAI_API_KEY', 'AZURE_OPENAI_BASE_URL', '/v1/chat/completions'],
])("sends %s's usual key to its usual URL and to no other", async (provider, keyVariable, urlVariable, url) => {
  const usual = await sent({ 'base-url': undefined }, provider, (base) => ({
    [keyVariable]: KEY,
    [urlVariable]: base,
  }));
  expect(usual.request.url).toBe(url);
  expect(JSON.stringify(usual.request.headers)).toContain(KEY);

  const other = await sent({}, provider, () => ({ [keyVariable]: KEY }));
  expect(JSON.stringify(other.request)).not.toContain(KEY);
  expect(other.stderr).toContain(`${keyVariable} goes only to`);

  const missing = await sent({ 'base-url': undefined }, provider, (base) => ({ [urlVariable]: base }));
  expect(missing).toMatchObject({ exitCode: 2, request: undefined, stderr: expect.stringContaining(keyVariable) });
});

test('reads a key file as people save it, ahead of a variable', async () => {
  const settings = { 'auth-keyfile': '~/key.txt', 'auth-key-env': 'OTHER' };
  const save = (user) => user.write(join(user.home, 'key.txt'), `\uFEFF${KEY}\r\n\r\n`);
  const { request } = await sent(settings, 'LM Studio', () => ({ OTHER: 'other' }), save);
  expect(request.headers.authorization).toBe(`Bearer ${KEY}`);
});

test("sends Azure's header and version, and custom headers from variables", async () => {
  const settings = {
    'auth-key': KEY,
    'auth-header': 'api-key',
    'api-version': '2024-10-21',
    'user-agent': 'pipeline/2',
    'custom-headers': { 'X-Team': 'team ${TEAM}' },
  };
  const { request } = await sent(settings, 'openai', () => ({ TEAM: '$&blue' }));
  expect(request.url).toBe('/v1/chat/completions?api-version=2024-10-21');
  expect(request.headers).toMatchObject({ 'api-key': KEY, 'x-team': 'team $&blue', 'user-agent': 'pipeline/2' });
  expect(request.headers.authorization).toBeUndefined();
});

test.each([
  ['an unset variable', { 'auth-key-env': 'NOPE' }, 'NOPE is not set'],
  ['a key in place of a variable', { 'auth-key-env': KEY }, 'not the key itself'],
  ['an unknown stored key', { 'auth-key-name': 'work' }, 'work'],
  ['a missing key file', { 'auth-keyfile': 'nope.txt' }, 'no such file'],
  ['a key of two lines', { 'auth-key': `${KEY}\nX-More: 1` }, 'line break'],
  ['requires-auth without a key', { 'requires-auth': true }, 'requires-auth'],
  ["a header's unset variable", { 'custom-headers': { 'X-A': '${NOPE}' } }, 'NOPE'],
  ['a header of two lines', { 'custom-headers': { 'X-A': `${KEY}\r\nX-B: 1` } }, 'line break'],
  ['a bad header name', { 'auth-header': 'api key:', 'auth-key': KEY }, 'not a header name'],
  ['no URL', { 'base-url': undefined }, '--base-url'],
  ['a URL without a scheme', { 'base-url': 'localhost:8080' }, 'http://'],
])('refuses %s before any request', async (_, settings, cause) => {
  const { exitCode, stderr, request } = await sent(settings, 'openai-compatible');
  expect({ exitCode, request, stderr }).toEqual({
    exitCode: 2,
    request: undefined,
    stderr: expect.stringContaining(cause),
  });
  expect(stderr).not.toContain(KEY);
});

test('hides keys and terminal codes that a server echoes', async () => {
  const echo = `\u001b[2J${KEY} and header-secret\n::error::`;
  const replies = [
    httpError(500, { message: echo }),
    frames(frame({ error: echo })),
    frames(frame({ choices: [{ finish_reason: KEY }] })),
  ];
  const [user, server] = [newUser(), await chatServer(...replies)];
  user.agentOn(server.url, { 'auth-key': KEY, 'custom-headers': { 'X-Gate': '${GATE}' }, retries: 3 });
  const { stdout, stderr } = await user.run(['task', 'agent', 'Go.', '--events'], { env: { GATE: 'header-secret' } });
  expect(stdout).toContain('[hidden] and [hidden] ::error::');
  for (const text of [KEY, 'header-secret', '\u001b', '\\u001b']) expect(stdout + stderr).not.toContain(text);
});
