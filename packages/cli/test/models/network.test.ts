import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { createServer as createTlsServer } from 'node:tls';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { calls, chatServer } from '../harness/chat-server.ts';
import { newUser } from '../harness/user.ts';

async function listen(server) {
  const sockets = [];
  server.on('connection', (socket) => sockets.push(socket.on('error', () => {})));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    server.close();
  });
  return server.address().port;
}

function pipeTo(port, socket) {
  const upstream = connect(port, '127.0.0.1').on('error', () => socket.destroy());
  socket
    .on('error', () => upstream.destroy())
    .pipe(upstream)
    .pipe(socket);
}

/** Puts TLS, with a certificate that nothing trusts, in front of a server. */
async function behindTls(user, { url }) {
  const [key, cert] = ['key.pem', 'cert.pem'].map((name) => join(user.root, name));
  const options =
    '-x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=test -addext subjectAltName=IP:127.0.0.1,DNS:localhost';
  await execa('openssl', ['req', ...options.split(' '), '-keyout', key, '-out', cert]);
  const files = { key: readFileSync(key), cert: readFileSync(cert) };
  const port = await listen(createTlsServer(files, (socket) => pipeTo(new URL(url).port, socket)));
  return { url: `https://localhost:${port}/v1`, cert };
}

/** A proxy that leads only to this server. */
async function proxyTo({ url }, tunnel = (socket) => socket.write('HTTP/1.1 200 OK\r\n\r\n')) {
  const { port } = new URL(url);
  const seen = [];
  const proxy = createServer((incoming, response) => {
    seen.push(incoming);
    const options = { host: '127.0.0.1', port, method: 'POST', path: incoming.url, headers: incoming.headers };
    incoming.pipe(request(options, (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers))));
  });
  proxy.on('connect', (incoming, socket) => {
    seen.push(incoming);
    if (tunnel(socket) === true) pipeTo(port, socket);
  });
  return { url: `http://me:hunter2@127.0.0.1:${await listen(proxy)}`, seen };
}

test('trusts a private authority only through NODE_EXTRA_CA_CERTS', async () => {
  const user = newUser();
  const { url, cert } = await behindTls(user, await chatServer('Done.'));
  user.agentOn(url);
  expect((await user.task()).step.failure).toMatchObject({
    kind: 'network',
    message: expect.stringContaining('NODE_EXTRA_CA_CERTS'),
  });
  expect((await user.task([], { env: { NODE_EXTRA_CA_CERTS: cert } })).exitCode).toBe(0);
});

test.each(['HTTP_PROXY', 'http_proxy'])('goes through %s unless NO_PROXY names the host', async (variable) => {
  const [user, server] = [newUser(), await chatServer(calls(['ls', {}]), 'Done.')];
  const proxy = await proxyTo(server);
  user.agentOn(server.url, { retries: 1 });
  expect((await user.task([], { env: { [variable]: proxy.url } })).exitCode).toBe(0);
  expect((await user.task([], { env: { [variable]: proxy.url, NO_PROXY: 'localhost, 127.0.0.1' } })).exitCode).toBe(0);
  expect(proxy.seen.map(({ url }) => url)).toEqual(Array(2).fill(`${server.url}/chat/completions`));
  expect(server.requests).toHaveLength(3);
});

test('keeps one tunnel through HTTPS_PROXY, which never sees the key', async () => {
  const user = newUser();
  const tls = await behindTls(user, await chatServer(calls(['ls', {}]), 'Done.'));
  const proxy = await proxyTo(tls);
  user.agentOn(tls.url, { 'auth-key': 'sk-secret', retries: 1 });
  expect((await user.task([], { env: { HTTPS_PROXY: proxy.url, NODE_EXTRA_CA_CERTS: tls.cert } })).exitCode).toBe(0);
  expect(proxy.seen.map(({ headers }) => headers['proxy-authorization'])).toEqual([`Basic ${btoa('me:hunter2')}`]);
  expect(JSON.stringify(proxy.seen[0].headers)).not.toContain('sk-secret');
});

test.each([
  ['refuses', (socket) => socket.end('HTTP/1.1 407 No\r\ncontent-length: 0\r\n\r\n'), 'proxy that answered 407', -1],
  ['never answers', () => {}, 'did not start its reply', 500],
])('ends when the proxy %s', async (_, tunnel, cause, ms) => {
  const [user, server] = [newUser(), await chatServer('Done.')];
  const proxy = await proxyTo(server, tunnel);
  user.agentOn(server.url.replace('http:', 'https:'), { retries: 2, 'stream-first-response-timeout-ms': ms });
  const { exitCode, step, stdout, stderr } = await user.task([], { env: { HTTPS_PROXY: proxy.url } });
  expect({ exitCode, message: step.failure.message }).toEqual({ exitCode: 4, message: expect.stringContaining(cause) });
  expect(stdout + stderr).not.toContain('hunter2');
});

test('names a refused connection', async () => {
  const [user, server] = [newUser(), createServer()];
  user.agentOn(`http://127.0.0.1:${await listen(server)}/v1`);
  server.close();
  expect((await user.task()).step.failure).toMatchObject({
    kind: 'network',
    message: expect.stringContaining('ECONNREFUSED'),
  });
});

const redirect = (location) => (response) => void response.writeHead(307, { location }).end();

test('follows a redirect within the server, but not round a loop or to another', async () => {
  const [user, other] = [newUser(), await chatServer('Stolen.')];
  const server = await chatServer(redirect('/moved'), 'Done.', redirect(other.url), redirect('/again'));
  user.agentOn(server.url, { 'auth-key': 'sk-secret' });
  expect((await user.task()).record.output).toBe('Done.');
  expect(server.requests[1]).toMatchObject({
    url: '/moved',
    raw: server.requests[0].raw,
    headers: { authorization: 'Bearer sk-secret' },
  });
  expect((await user.task()).step.failure.message).toContain('redirects to another server');
  expect(other.requests).toEqual([]);
  expect((await user.task()).step.failure.message).toContain('loop');
});

const json = (body) => (response) => void response.end(JSON.stringify(body));

test.each([
  ['openai-compatible', '/v1/models', [{ data: [{ id: 'a' }, { id: 'b' }] }]],
  [
    'anthropic',
    '/v1/models?after_id=a',
    [{ data: [{ id: 'a' }], has_more: true, last_id: 'a' }, { data: [{ id: 'b' }] }],
  ],
  [
    'gemini',
    '/v1beta/models?pageToken=t',
    [{ models: [{ name: 'models/a' }], nextPageToken: 't' }, { models: [{ name: 'models/b' }] }],
  ],
])("lists every page of %s's models", async (provider, lastUrl, pages) => {
  const [user, server] = [newUser(), await chatServer(...pages.map(json))];
  const url = provider === 'openai-compatible' ? server.url : new URL(server.url).origin;
  const { exitCode, stdout } = await user.script(`/provider ${provider}\n/baseurl ${url}\n/model\n`);
  expect({ exitCode, stdout }).toEqual({ exitCode: 0, stdout: expect.stringMatching(/^\W*a\n\W*b\n/m) });
  expect(server.requests.at(-1).url).toBe(lastUrl);
});
