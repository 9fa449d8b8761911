import { once } from 'node:events';
import { createServer } from 'node:http';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { createMcpHandler, fromJsonSchema, McpServer } from '@modelcontextprotocol/server';
import { expect, onTestFinished, test } from 'vitest';
import { inTurns, userWith } from './setup.ts';

const TOKEN = 'a-token-of-some-length-0123456789';
const headers = { Authorization: `Bearer \${TICKETS}` };
const env = { TICKETS: TOKEN };

async function listen(handle) {
  const seen = [];
  const server = createServer((request, response) => {
    seen.push(request.headers.authorization);
    handle(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { url: `http://127.0.0.1:${server.address().port}/mcp`, seen, server };
}

function adder() {
  const handler = createMcpHandler(() => {
    const server = new McpServer({ name: 'adder', version: '1' });
    const inputSchema = fromJsonSchema({
      type: 'object',
      properties: { a: { type: 'number' }, b: { type: 'number' } },
    });
    server.registerTool('add', { inputSchema }, ({ a, b }) => ({ content: [], structuredContent: { sum: a + b } }));
    return server;
  });
  return listen(async (request, response) => {
    const { method, url } = request;
    const body = method === 'POST' ? await buffer(request) : undefined;
    const reply = await handler.fetch(
      new Request(`http://127.0.0.1${url}`, { method, headers: request.headers, body }),
    );
    response.writeHead(reply.status, Object.fromEntries(reply.headers));
    Readable.from(reply.body ?? []).pipe(response);
  });
}

test.each(['url', 'httpUrl'])('a server at %s is called with its headers', async (key) => {
  const { url, seen } = await adder();
  const user = userWith({ mcpServers: { s: { [key]: url, headers } } });
  const { results, stderr } = await inTurns(user, [['mcp__s__add', { a: 2, b: 3 }]], ['--tools', 'mcp__s__add'], {
    env,
  });
  expect(results, stderr).toEqual(['{"sum":5}']);
  expect(new Set(seen)).toEqual(new Set([`Bearer ${TOKEN}`]));
});

test('a redirect to another origin is not followed', async () => {
  const other = await adder();
  const { url } = await listen((_, response) => response.writeHead(307, { location: other.url }).end());
  const { exitCode, stderr } = await inTurns(
    userWith({ mcpServers: { s: { url, headers } } }),
    [],
    ['--tools', 'mcp__s'],
    { env },
  );
  expect({ exitCode, stderr }).toEqual({ exitCode: 2, stderr: expect.stringMatching(/redirect/i) });
  expect(other.seen).toEqual([]);
});

test("a server that refuses the token is dropped from a subagent's tools, without showing the token", async () => {
  const { url } = await listen((request, response) =>
    response.writeHead(401).end(`Bad: ${request.headers.authorization}`),
  );
  const user = userWith({ mcpServers: { s: { url, headers } } });
  const { exitCode, stderr } = await inTurns(user, [], [], { env, subagent: { mcpServers: ['s'] } });
  expect({ exitCode, stderr }).toEqual({ exitCode: 0, stderr: expect.stringMatching(/doesn't get mcp__s.*401/) });
  expect(stderr).not.toContain(TOKEN);
});

test('an https server is reached through the proxy', async () => {
  const tunnels = [];
  const proxy = await listen((_, response) => response.writeHead(502).end());
  proxy.server.on('connect', (request, socket) => {
    tunnels.push(request.url);
    socket.end('HTTP/1.1 502 No\r\ncontent-length: 0\r\n\r\n');
  });
  const { url } = await adder();
  const user = userWith({ mcpServers: { s: { url }, secure: { url: url.replace('http:', 'https:') } } });
  const { origin } = new URL(proxy.url);
  const { results, stderr } = await inTurns(user, [['mcp__s__add', { a: 2, b: 3 }]], [], {
    env: { HTTPS_PROXY: origin },
    subagent: { mcpServers: ['s', 'secure'] },
  });
  expect(results, stderr).toEqual(['{"sum":5}']);
  expect(new Set(tunnels)).toEqual(new Set([new URL(url).host]));
});
