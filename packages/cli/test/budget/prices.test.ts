import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { chatServer, httpError } from '../harness/chat-server.ts';
import { newUser, REPOSITORY } from '../harness/user.ts';

const { calcPrice } = createRequire(join(REPOSITORY, 'packages/core/package.json'))('@pydantic/genai-prices');
const usage = { prompt_tokens: 300_000, completion_tokens: 2000, prompt_tokens_details: { cached_tokens: 100_000 } };

/** What a task costs for each `[provider, model, settings, args]`. */
async function costsOn(cases) {
  const { url } = await chatServer({ text: 'ok', usage });
  const records = await newUser().tasksOn(
    cases.map(([provider, model, settings, args]) => ({ url, settings, fields: { provider, model }, args })),
  );
  return records.map((record) => record.usage.costUsd);
}

test('a model behind a gateway costs what the whole table says', async () => {
  const cases = [
    ['openai', 'gpt-4o', 'openai'],
    ['openai', 'gpt-5.4', 'openai'],
    ['azure', 'gpt-4o', 'azure'],
    ['xai', 'grok-4', 'x-ai'],
    ['openrouter', 'google/gemini-2.5-pro', 'openrouter'],
  ];
  const tokens = { input_tokens: 300_000, output_tokens: 2000, cache_read_tokens: 100_000 };
  const costs = await costsOn(cases.map(([provider, model]) => [provider, model]));
  for (const [at, [provider, model, providerId]] of cases.entries())
    expect(costs[at], `${provider} ${model}`).toBeCloseTo(calcPrice(tokens, model, { providerId }).total_price, 9);
});

test("a cost comes from a vendor's table or a profile's full prices, or else is unknown", async () => {
  const cases = [
    ['ollama', 'gpt-4o', {}, null],
    ['openai-compatible', 'gpt-4o', {}, null],
    ['openai', 'home-made', {}, null],
    ['openai', 'gpt-4o', { 'price.input': 1 }, null],
    ['ollama', 'm', { 'price.input': 0, 'price.output': 0 }, 0],
    ['ollama', 'm', { 'price.input': 1, 'price.output': 10 }, 0.32],
    ['openai', 'gpt-4o', { 'price.input': 1, 'price.output': 10, 'price.cacheRead': 0.1 }, 0.23],
  ];
  const given = cases.map((row) => row.slice(0, 3));
  const costs = await costsOn(given);
  expect(given.map((row, at) => [...row, costs[at]])).toEqual(cases);
});

test("a profile's prices follow neither --model nor /provider", async () => {
  expect(await costsOn([['ollama', 'm', { 'price.input': 1, 'price.output': 1 }, ['--model', 'other']]])).toEqual([
    null,
  ]);
  const user = newUser();
  await user.script(
    '/provider ollama\n/set price.input 1\n/set retries 2\n/provider groq\n/model m\n/profile save model q',
  );
  expect((await user.json(['profile', 'show', 'q'])).ephemeralSettings).toEqual({ retries: 2 });
});

test('--max-cost is exit 2 before any request if one member has no price', async () => {
  const user = newUser();
  const server = await chatServer('ok');
  user.profile('known', server.url, {}, { provider: 'openai', model: 'gpt-4o' });
  user.profile('local', server.url);
  user.balancer('p', 'failover', ['known', 'local']);
  user.subagent('agent', 'p');
  expect(await user.run(['task', 'agent', 'go', '--max-cost', '1'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/profile "local".*price\.input/),
  });
  expect(server.requests).toEqual([]);
});

test('each backend has its own usage, and the stored record is the live one', async () => {
  const user = newUser();
  const first = await chatServer({ calls: [['ls', {}]], usage }, httpError(401));
  user.profile('b', first.url, { 'price.input': 1, 'price.output': 10 });
  user.profile('a', (await chatServer('ok')).url, { 'price.input': 3, 'price.output': 7 });
  user.balancer('p', 'failover', ['b', 'a']);
  user.subagent('agent', 'p');
  const { record, step } = await user.task();
  expect(record.usageByBackend).toMatchObject([
    { backend: { profile: 'a' }, usage: { inputTokens: 10, cacheReadTokens: 0, costUsd: 0.000065 } },
    { backend: { profile: 'b' }, usage: { inputTokens: 300_000, cacheReadTokens: 100_000, costUsd: 0.32 } },
  ]);
  expect([record.usage.costUsd, step.usageByBackend]).toEqual([0.320065, record.usageByBackend]);
  expect(await user.json(['run', 'status', 'last'])).toEqual(record);
});
