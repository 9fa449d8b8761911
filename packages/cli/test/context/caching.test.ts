import { expect, test } from 'vitest';
import { protocolServer, toolCall } from '../harness/protocol-server.ts';
import { newUser } from '../harness/user.ts';

async function bodies(protocol, caching, goals = ['Go.']) {
  const user = newUser();
  const server = await protocolServer(protocol, { content: 'Done.' });
  user.agentOn(server.url, { 'prompt-caching': caching }, { provider: server.provider });
  for (const goal of goals) await user.ok(['task', 'agent', goal, '--tools', 'read']);
  return server.requests.map(({ body }) => body);
}

const BRIEF = { type: 'ephemeral' };
const HOUR = { type: 'ephemeral', ttl: '1h' };

test("an Anthropic gateway's markers follow prompt-caching", async () => {
  const cases = [
    [undefined, BRIEF, undefined, BRIEF],
    ['off', undefined, undefined, undefined],
    ['5m', BRIEF, BRIEF, undefined],
    ['24h', HOUR, HOUR, undefined],
  ];
  const { url, provider, requests } = await protocolServer('anthropic', { content: 'Done.' });
  await newUser().tasksOn(
    cases.map(([caching]) => ({
      url,
      settings: { 'prompt-caching': caching },
      fields: { provider },
      args: ['--tools', 'read'],
    })),
  );
  const markers = requests.map(({ body }) =>
    [body.system[0], body, body.messages[0].content.at(-1)].map((part) => part.cache_control),
  );
  expect(cases.map(([caching], at) => [caching, ...markers[at]])).toEqual(cases);
});

test("an Anthropic gateway's marker moves to the latest result", async () => {
  const user = newUser();
  const server = await protocolServer('anthropic', { toolCalls: [toolCall('ls', {})] }, { content: 'Done.' });
  user.agentOn(server.url, {}, { provider: server.provider });
  await user.task();
  const marked = server.requests[1].body.messages
    .flatMap(({ content }) => content)
    .filter((part) => part.cache_control);
  expect(marked).toMatchObject([{ type: 'tool_result' }]);
});

test('Responses gets one cache key for each task', async () => {
  const [first, again, other] = await bodies('responses', '24h', ['Go.', 'Go.', 'Stop.']);
  expect(first).toMatchObject({ prompt_cache_key: again.prompt_cache_key, prompt_cache_retention: '24h' });
  expect(other.prompt_cache_key).not.toBe(first.prompt_cache_key);
});

test.each(['chat', 'responses', 'gemini'])('a compatible %s server gets no cache field unasked', async (protocol) => {
  expect(Object.keys((await bodies(protocol, undefined))[0]).join()).not.toContain('cache');
});
