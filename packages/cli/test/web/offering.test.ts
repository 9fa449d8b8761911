import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { chatServer } from '../harness/chat-server.ts';
import { newUser } from '../harness/user.ts';
import { containing, useTools } from '../tools/use-tools.ts';
import { fetches, redirect, site } from './site.ts';

const BOTH = ['fetch_url', 'web_search'];

/** The web tools that the subagent `named` is offered, once `arrange` has written the files. */
async function offered(arrange, args = []) {
  const [user, model, web] = [newUser(), await chatServer('Done.'), await site()];
  user.agentOn(model.url);
  user.subagent('named', 'p');
  const search = { backend: 'searxng', url: web.url };
  const settings = (fields) => user.write(join(user.store, 'settings.json'), fields);
  const name = (await arrange({ user, search, settings })) ?? 'named';
  await user.ok(['task', name, 'Go.', ...args]);
  return model.offeredTools().filter((tool) => BOTH.includes(tool));
}

describe('who gets the web tools', () => {
  it.each([
    [[], []],
    [['--permissions', 'full'], []],
    [['--tools', 'fetch_url'], ['fetch_url']],
    [['--allow', 'fetch_url(a.invalid)'], ['fetch_url']],
    [['--allow', 'fetch_url', '--deny', 'fetch_url', '--permissions', 'full'], []],
  ])('with the flags %j: %j', async (args, tools) => expect(await offered(() => {}, args)).toEqual(tools));

  it('a subagent that lists them, but web_search only with a backend', async () => {
    expect(await offered(({ user }) => void user.subagent('named', 'p', { tools: BOTH }))).toEqual(['fetch_url']);
    expect(await offered(({ settings, search }) => void settings({ search }))).toEqual(['web_search']);
  });

  it.each([
    [false, []],
    [true, BOTH],
  ])("a project's subagent only after trust (%s)", async (isTrusted, tools) => {
    const arrange = async ({ user, settings, search }) => {
      settings({ search });
      user.write('.errand/subagents/theirs.json', { name: 'theirs', profile: 'p', systemPrompt: 'Go.', tools: BOTH });
      if (isTrusted) await user.ok(['trust', '--yes']);
      return 'theirs';
    };
    expect(await offered(arrange)).toEqual(tools);
  });

  it.each([
    [false, []],
    [true, BOTH],
  ])("by a project's settings only after trust (%s)", async (isTrusted, tools) => {
    const arrange = async ({ user, search }) => {
      user.write('.errand/settings.json', { search, allow: BOTH });
      if (isTrusted) await user.ok(['trust', '--yes']);
    };
    expect(await offered(arrange)).toEqual(tools);
  });

  it('a rule for one host reaches no other, even by a redirect', async () => {
    const other = await site();
    const web = await site({ '/': redirect(other.url) });
    const { results } = await useTools(newUser(), fetches(web.url, other.url), web.allow);
    expect(results).toEqual(containing(...Array(2).fill(`Not allowed to fetch from ${other.host}`)));
    expect([web.requests.length, other.requests]).toEqual([1, []]);
  });

  it('a deny rule wins under full', async () => {
    const web = await site();
    const args = [...web.allow, '--deny', 'fetch_url(127.0.0.1)', '--permissions', 'full'];
    const { results } = await useTools(newUser(), fetches(web.url), args);
    expect([results, web.requests]).toEqual([containing('forbids it'), []]);
  });
});
