import { expect, test } from 'vitest';
import { apiRoot, checkBaseUrl } from '../../src/model/base-url.ts';
import { resolveEndpoints } from '../../src/model/endpoint.ts';
import { requireProvider } from '../../src/model/providers.ts';

test.each([
  ['LM Studio', 'lm-studio'],
  ['xAI', 'xai'],
  ['Chutes.ai', 'chutes'],
  ['Cerebras Code', 'cerebras'],
  ['llamacpp', 'llama.cpp'],
])('knows %s as %s', async (typed, name) => {
  expect(await requireProvider(typed)).toBe(name);
});

test.each([
  ['antropic', 'Did you mean "anthropic"?'],
  ['constructor', 'Unknown provider'],
  ['codex', 'Use "openai"'],
])('refuses the provider %s', async (typed, message) => {
  await expect(requireProvider(typed)).rejects.toThrow(message);
});

test.each([
  ['http://h', 'anthropic', 'http://h/v1'],
  ['http://h/v1/', 'anthropic', 'http://h/v1'],
  ['http://h/api/v1/messages', 'anthropic', 'http://h/api/v1'],
  ['HTTP://H:80/v1/chat/completions?a=1', 'chat', 'http://h/v1'],
  ['http://h/v1beta', 'gemini', 'http://h/v1beta'],
])('takes %s for %s as %s', (url, protocol, root) => {
  expect(apiRoot(url, protocol)).toBe(root);
});

test.each(['', 'h:80', 'ftp://h', 'http://', 'http://me:pw@h'])('refuses the URL "%s"', (url) => {
  expect(() => checkBaseUrl(url)).toThrow('The base URL');
});

test.each([
  [undefined, 'responses', 'Bearer key'],
  ['https://API.openai.com/v1/', 'responses', 'Bearer key'],
  ['http://api.openai.com/v1', 'chat', undefined],
  ['https://api.openai.com.example/v1', 'chat', undefined],
])('openai at %s speaks %s with the key %s', async (url, protocol, key) => {
  const member = { name: 'p', model: 'm', settings: { 'base-url': url } };
  const [endpoint] = await resolveEndpoints(member, 'openai', { env: { OPENAI_API_KEY: 'key' } });
  expect([endpoint.protocol, endpoint.headers.authorization]).toEqual([protocol, key]);
});
