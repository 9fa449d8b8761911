import { once } from 'node:events';
import { createServer } from 'node:http';
import { describe, expect, it, onTestFinished } from 'vitest';
import { permitter } from '../../src/policy/permit.ts';
import { buildPolicy } from '../../src/policy/policy.ts';
import { HostGuard } from '../../src/web/host-guard.ts';
import { request } from '../../src/web/request.ts';

const { signal } = new AbortController();

/** A guard whose names all have these addresses, or else none. */
async function guardOn(permissions, addresses, answer = true) {
  const granted = [{ source: 'settings', ...permissions }];
  const policy = await buildPolicy({ cwd: '/', granted, narrowing: [], toolLimits: [] });
  const [lookups, questions] = [[], []];
  const guard = new HostGuard(policy, async (name) => {
    lookups.push(name);
    if (!addresses) throw new Error('No such name.');
    return addresses.map((address) => ({ address, family: address.includes(':') ? 6 : 4 }));
  });
  const permit = permitter(policy, { approve: async (question) => questions.push(question) && { allowed: answer } });
  const admit = (url) => guard.admit(new URL(url), permit);
  const judge = async (url, isProxied = false) => (await admit(url))(isProxied, signal);
  return { lookups, questions, admit, judge };
}

describe('the host guard', () => {
  it('looks up no name that a rule or the user refuses', async () => {
    const denied = await guardOn({ deny: ['fetch_url(a.invalid)'] }, ['8.8.8.8']);
    await expect(denied.judge('http://data.a.invalid/')).rejects.toThrow('forbids it');
    const declined = await guardOn({ mode: 'ask' }, ['8.8.8.8'], false);
    await expect(declined.judge('http://a.invalid/')).rejects.toThrow('declined');
    expect([denied.lookups, declined.lookups]).toEqual([[], []]);
  });

  it('asks once for each host', async () => {
    const { judge, questions } = await guardOn({ mode: 'ask' }, ['8.8.8.8']);
    await Promise.all(['http://a.invalid/1', 'https://a.invalid/2', 'http://b.invalid/'].map((url) => judge(url)));
    expect(questions).toEqual(['fetch from a.invalid', 'fetch from b.invalid']);
  });

  it.each([false, true])('refuses a name with one private address, approved or not (proxy: %s)', async (isProxied) => {
    const { judge, questions } = await guardOn({ mode: 'ask' }, ['8.8.8.8', '::1']);
    await expect(judge('http://a.invalid/', isProxied)).rejects.toThrow('private address');
    expect(questions).toHaveLength(1);
  });

  it('lets a proxy look up a name only if a rule names it', async () => {
    const { judge } = await guardOn({ allow: ['fetch_url', 'fetch_url(a.invalid)'] });
    await expect(judge('http://a.invalid/', true)).resolves.toBeUndefined();
    await expect(judge('http://b.invalid/', true)).rejects.toThrow('only the proxy can look up');
  });

  it('connects to the address that it judged, with no second lookup', async () => {
    const server = createServer((incoming, response) => response.end(incoming.headers.host));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close());
    const url = new URL(`http://a.invalid:${server.address().port}/`);
    const { admit, lookups } = await guardOn({ allow: ['fetch_url(a.invalid)'] }, ['127.0.0.1']);
    const { body } = await request({ url, headers: {}, signal, vet: await admit(url) }, {});
    expect([body.toString(), lookups]).toEqual([url.host, ['a.invalid']]);
  });
});
