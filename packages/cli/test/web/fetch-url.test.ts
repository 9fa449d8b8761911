import { brotliCompressSync, deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { calls, chatServer } from '../harness/chat-server.ts';
import { hasTerminal, onTerminal } from '../harness/terminal.ts';
import { newUser } from '../harness/user.ts';
import { containing, useTools } from '../tools/use-tools.ts';
import { fetches, page, redirect, site } from './site.ts';

const PNG = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
const latin1 = (text) => Buffer.from(text, 'latin1');

/** Serves each of these at a path of its own, and has an agent fetch them all. */
async function fetchAll(...pages) {
  const web = await site(Object.fromEntries(pages.map((one, at) => [`/${at}`, one])));
  return { web, ...(await useTools(newUser(), fetches(...pages.map((_, at) => `${web.url}/${at}`)), web.allow)) };
}

describe('fetch_url', () => {
  it('gives HTML as Markdown, and text, JSON and images as they are', async () => {
    const html = '<!doctype html><title>T</title><style>p{}</style><script>go()</script><h1>Hi</h1><a href="b">B</a>';
    const { web, results, server } = await fetchAll(
      page(html, 'Text/HTML'),
      page('<b>a_b</b>\n'),
      page('{"a": 1}', 'application/json'),
      page(''),
      page(Buffer.from(PNG, 'base64'), 'image/png'),
    );
    expect(results.slice(0, 4)).toEqual([
      `Title: T\n\n# Hi\n\n[B](${web.url}/b)`,
      '<b>a_b</b>\n',
      '{"a": 1}',
      '[The page has no text.]',
    ]);
    expect(server.requests[1].raw).toContain(`data:image/png;base64,${PNG}`);
  });

  it('undoes charsets and compression', async () => {
    const text = '“café”';
    const { results } = await fetchAll(
      page(latin1('\x93caf\xe9\x94'), 'text/plain; charset="ISO-8859-1"'),
      page(latin1('\x93caf\xe9\x94')),
      page(Buffer.from(`\ufeff${text}`, 'utf16le')),
      page(`\ufeff${text}`),
      page(gzipSync(text), 'text/plain', { 'content-encoding': 'gzip' }),
      page(deflateSync(text), 'text/plain', { 'content-encoding': 'deflate' }),
      page(brotliCompressSync(text), 'text/plain', { 'content-encoding': 'br' }),
      page(latin1('<meta charset=shift_jis><p>\x93\xfa\x96\x7b'), 'text/html'),
    );
    expect(results).toEqual([...Array(7).fill(text), '日本']);
  });

  it('names the cause when a response is too large, binary, broken or an error', async () => {
    const large = 'a'.repeat(5 * 2 ** 20 + 1);
    const { results } = await fetchAll(
      page(large),
      page(gzipSync(large), 'text/plain', { 'content-encoding': 'gzip' }),
      page('%PDF-1.7', 'application/pdf'),
      (response) => response.writeHead(200, { 'content-length': 9 }).write('half', () => response.destroy()),
      page('<p>Gone away', 'text/html', {}, 410),
      redirect('/5'),
    );
    expect(results).toEqual(
      containing(
        'limit of 5 MiB',
        'limit of 5 MiB',
        'is application/pdf',
        'broke off',
        '410.\nGone away',
        'more than 5 times',
      ),
    );
  });

  it.each([
    ['lines', 'ünï line\n'.repeat(4500)],
    ['one line', '😀é'.repeat(20_000)],
  ])('gives all of a long page of %s to a model that reads on', async (_shape, text) => {
    const web = await site({ '/': page(text) });
    const model = await chatServer((_response, { body }) => {
      const { role, content } = body.messages.at(-1);
      const offset = role === 'tool' ? /Read on with offset (\d+)/.exec(content)?.[1] : '0';
      return { reply: offset ? calls(['fetch_url', { url: web.url, offset: Number(offset) }]) : 'Done.' };
    });
    const user = newUser();
    user.agentOn(model.url);
    await user.task(web.allow);
    const parts = model.toolResults().map((part) => part.replace(/(\[More follows|\n\[This line is cut).*$/, ''));
    expect([parts.length, parts.join('') === text, web.requests.length]).toEqual([3, true, 1]);
  });

  it('follows a redirect without its cookie, and says where it ended', async () => {
    const web = await site({ '/': redirect('/new', { 'set-cookie': 'a=b' }), '/new': page('Here.') });
    const { results } = await useTools(newUser(), fetches(web.url), web.allow);
    expect(results).toEqual([`Here.\n[Redirected to ${web.url}/new]`]);
    expect(web.requests[1].headers).not.toHaveProperty('cookie');
  });

  it('refuses other schemes, credentials and keys, and redacts a key in a page', async () => {
    const key = 'Secret-0123456789abcdef';
    const web = await site({ '/file': redirect('file:///a'), '/key': page(`It is ${key}.`) });
    const urls = ['file:///a', 'a/b', `http://a:b@${web.host}/`, `${web.url}/?k=%53${key.slice(1)}`, `${web.url}/file`];
    const list = fetches(...urls, `${web.url}/key`, `${web.url}/?k=${key}`);
    const { results } = await useTools(newUser(), list, web.allow, { env: { SOME_API_KEY: key } });
    expect(results).toEqual(
      containing('http://', 'http://', 'password', 'holds a key', 'redirects to', 'It is [redacted', 'holds a key'),
    );
    expect(web.requests.map(({ url }) => url).sort()).toEqual(['/file', '/key']);
  });
});

describe('a private address', () => {
  it('is refused in every spelling and after a redirect, under full too', async () => {
    const other = await site();
    const web = await site({ '/ip': redirect(other.url), '/name': redirect(`http://localhost:${other.port}/`) });
    const hosts = ['127.0.0.1', 'localhost', '2130706433', '0x7f.1', '[::ffff:127.0.0.1]'];
    const list = fetches(...hosts.map((host) => `http://${host}:${other.port}/`), `${web.url}/ip`, `${web.url}/name`);
    const args = [...web.allow, '--allow', 'fetch_url', '--allow', 'fetch_url(*)', '--permissions', 'full'];
    const { results, step } = await useTools(newUser(), list, args);
    expect(results).toEqual(containing(...Array(7).fill('it is a private address')));
    expect([step.denials.length, other.requests]).toEqual([7, []]);
  });

  it('is judged through a proxy too', async () => {
    const [proxy, web, other] = await Promise.all([site({ '/': page('By proxy.') }), site(), site()]);
    const user = newUser();
    const model = await chatServer(calls(...fetches(web.url, other.url, `http://localhost:${other.port}/`)), 'Done.');
    user.agentOn(model.url);
    const env = { HTTP_PROXY: proxy.url, NO_PROXY: new URL(model.url).host };
    await user.task([...web.allow, '--allow', 'fetch_url'], { env });
    expect(model.toolResults()).toEqual(containing('By proxy.', 'private address', 'private address'));
    expect(proxy.requests.map(({ url }) => url)).toEqual([`${web.url}/`]);
  });

  it.runIf(hasTerminal)('is refused after one question in ask mode', async () => {
    const [web, user] = [await site(), newUser()];
    const turn = calls(...fetches(`http://localhost:${web.port}/`));
    const model = await chatServer(turn, turn, 'Done.');
    user.agentOn(model.url);
    user.subagent('agent', 'p', { tools: ['fetch_url'] });
    const terminal = onTerminal(user, ['task', 'agent', 'Go.', '--permissions', 'ask']);
    await terminal.answer(`fetch from localhost:${web.port}?`, 'y\r');
    expect(await terminal.exitCode()).toBe(0);
    expect(model.toolResults()).toEqual(containing('private address', 'private address'));
  });
});
