import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { newUser } from '../harness/user.ts';
import { containing, useTools } from '../tools/use-tools.ts';
import { json, page, redirect, site } from './site.ts';

const KEY = 'search-0123456789abcdef';
const env = { MINE: KEY, GOOGLE_SEARCH_CX: 'engine' };
const [title, url, snippet] = ['A & B', 'https://a.invalid/', 'One\n two'];

function userWith(search) {
  const user = newUser();
  user.write(join(user.store, 'settings.json'), { search });
  return user;
}

async function searchOn(backend, answer, { query = 'a&b c', args = [], key = KEY } = {}) {
  const web = await site({ '/search': answer });
  const user = userWith({ backend, url: `${web.url}/search`, keyEnv: 'MINE' });
  return { web, ...(await useTools(user, [['web_search', { query }]], args, { env: { ...env, MINE: key } })) };
}

describe('web_search', () => {
  it.each([
    [
      'searxng',
      { results: [{ title, url, content: snippet }] },
      { method: 'GET', url: '/search?q=a%26b+c&format=json' },
    ],
    [
      'brave',
      { type: 'search', web: { results: [{ title: 'A &amp; B', url, description: '<strong>One</strong> two' }] } },
      { url: '/search?q=a%26b+c&count=10&text_decorations=false', headers: { 'x-subscription-token': KEY } },
    ],
    [
      'kagi',
      { data: { search: [{ title, url, snippet }] } },
      { method: 'POST', body: '{"query":"a&b c","limit":10}', headers: { authorization: `Bearer ${KEY}` } },
    ],
    [
      'google',
      { kind: 'customsearch#search', items: [{ title, link: url, snippet }] },
      { url: '/search?cx=engine&q=a%26b+c&num=10', headers: { 'x-goog-api-key': KEY } },
    ],
  ])('searches with %s, in read-only mode too', async (backend, answer, request) => {
    const { web, results } = await searchOn(backend, json(answer), { args: ['--permissions', 'read-only'] });
    expect(results).toEqual([`A & B\n${url}\nOne two`]);
    expect(web.requests).toMatchObject([request]);
  });

  it('takes searxng_url with no key, and gives ten results at most', async () => {
    const web = await site({ '/x/search': json({ results: Array(30).fill({ title, url }) }) });
    const user = userWith({ backend: 'searxng', searxng_url: `${web.url}/x/` });
    const { results } = await useTools(user, [['web_search', { query: 'a' }]]);
    expect(results).toEqual([Array(10).fill(`${title}\n${url}`).join('\n\n')]);
  });

  it.each([
    ['google', json({ kind: 'customsearch#search' }), 'No results.'],
    ['brave', page('<p>Sign in', 'text/html'), "didn't answer as brave does"],
    ['searxng', json({}, 403), 'search.formats'],
    ['kagi', json('Bad key short-key', 401), 'check the key in MINE): "Bad key [redacted by errand]"'],
  ])('tells an empty answer from a failure on %s', async (backend, answer, said) => {
    expect((await searchOn(backend, answer, { key: 'short-key' })).results).toEqual(containing(said));
  });

  it('follows no redirect', async () => {
    const other = await site();
    const { results } = await searchOn('brave', redirect(other.url));
    expect([results, other.requests]).toEqual([containing('follows no redirect'), []]);
  });

  it.each([
    [{ query: `what is ${KEY}` }, 'holds a key'],
    [{ args: ['--permissions', 'ask'] }, 'needs approval'],
  ])('sends nothing for %j', async (options, said) => {
    const { web, results } = await searchOn('brave', json({}), options);
    expect([results, web.requests]).toEqual([containing(said), []]);
  });

  it.each([
    [() => undefined, 'have no "search"'],
    [() => ({ backend: 'searxng' }), 'needs an address'],
    [(web) => ({ backend: 'searxng', url: web.host }), 'must start with http'],
    [() => ({ backend: 'kagi' }), 'needs the variable KAGI_API_KEY'],
    [(web) => ({ backend: 'google', url: web.url, keyEnv: 'BRAVE_API_KEY' }), 'needs the variable GOOGLE_SEARCH_CX'],
    [(web) => ({ backend: 'brave', url: web.url }), 'BRAVE_API_KEY goes only to'],
  ])('is exit 2 in --tools when it is not fully configured (%#)', async (searchAt, said) => {
    const web = await site();
    const user = userWith(searchAt(web));
    user.agentOn(web.url);
    const result = await user.run(['task', 'agent', 'Go.', '--tools', 'web_search'], { env: { BRAVE_API_KEY: KEY } });
    expect(result).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(said) });
    expect(web.requests).toEqual([]);
  });
});
