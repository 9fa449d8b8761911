import { expect, test } from 'vitest';
import { classify } from '../../src/model/classify.ts';
import { contextWindowOf } from '../../src/model/cost/price.ts';
import { cachingOf } from '../../src/model/protocols/caching.ts';

test.each([
  [{ message: "This model's maximum context length is 8192 tokens. However, you requested 9000 tokens." }, 8192],
  [{ message: "This model's maximum prompt length is 131,072 but the request contains 140000 tokens." }, 131_072],
  [{ message: 'prompt is too long: 210000 tokens > 200000 maximum' }, 200_000],
  [{ message: 'input length and `max_tokens` exceed context limit: 199000 + 8192 > 200000' }, 200_000],
  [{ message: 'The input token count (1200000) exceeds the maximum number of tokens allowed (1048576).' }, 1_048_576],
  [{ type: 'exceed_context_size_error', n_prompt_tokens: 5000, n_ctx: 4096 }, 4096],
  [{ code: 'context_length_exceeded', message: 'Your input exceeds the context window of this model.' }, undefined],
])('the window that %j reveals is %s', (error, window) => {
  const { kind, details } = classify({ error }, { status: 400, headers: {} });
  expect([kind, details.window]).toEqual(['context_overflow', window]);
});

test("a provider's own URL gets the cache fields unasked", () => {
  expect(cachingOf({ member: { settings: {} }, isOfficial: true })).toEqual({ lifetime: '5m', hasFields: true });
});

test.each([
  ['openai', 'gpt-4o', 128_000],
  ['anthropic', 'claude-haiku-4-5', 200_000],
  ['openai', 'no-such-model', undefined],
  ['ollama', 'gpt-4o', undefined],
])('the listed window of %s %s is %s', async (provider, model, window) => {
  expect(await contextWindowOf(provider, model)).toBe(window);
});
