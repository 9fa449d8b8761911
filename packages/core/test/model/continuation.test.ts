import fc from 'fast-check';
import { expect, test } from 'vitest';
import { protocol as anthropic } from '../../src/model/protocols/anthropic.ts';
import { protocol as chat } from '../../src/model/protocols/chat.ts';
import { protocol as responses } from '../../src/model/protocols/responses.ts';
import { continuationOf } from '../../src/model/sdk/continuation.ts';
import { promptFor } from '../../src/model/sdk/prompt.ts';

/** The headers and body that go out, and how many messages the SDK was given for it. It is sent nowhere. */
async function sent(protocol, request) {
  const { unconverted, whole } = continuationOf(request, 'own', protocol);
  let body: unknown;
  const model = protocol.languageModel((_, init) => {
    body = [init.headers, whole(JSON.parse(init.body))];
    throw new Error('Not sent.');
  });
  const providerOptions = protocol.providerOptionsFor?.(request) ?? protocol.options.providerOptions;
  const prompt = promptFor(unconverted, 'own', protocol);
  await expect(model.doStream({ ...protocol.options, prompt, providerOptions })).rejects.toThrow('Not sent.');
  return { body, converted: unconverted.messages.length };
}

const text = fc.constantFrom('', 'a').map((said) => ({ type: 'text', text: said }));
const content = fc.array(fc.oneof(text, fc.constant({ type: 'image', mediaType: 'image/png', data: 'AAAA' })), {
  maxLength: 2,
});
const reasoning = fc.constantFrom('sealed', undefined).map((reasoningEncryptedContent) => ({
  type: 'reasoning',
  text: 'Hm.',
  opaque: {
    anthropic: { signature: reasoningEncryptedContent },
    openai: { itemId: 'rs', reasoningEncryptedContent },
    chat: { isReasoningContent: true },
  },
}));
const turn = fc.record({
  origin: fc.constantFrom('own', 'own', 'own', 'other'),
  said: fc.array(fc.oneof(text, reasoning), { maxLength: 2 }),
  results: fc.array(content, { maxLength: 2 }),
  next: fc.constantFrom('ask', 'ask', 'ask', 'ask twice', 'go on', 'remind', 'cut', 'change the prompt'),
});

test.each([
  ['chat completions', chat, 'deepseek'],
  ['Messages', anthropic, 'claude-opus-4-7', true],
  ['Messages, at a gateway', anthropic, 'claude-sonnet-4-5', false],
  ['Responses', responses, 'gpt-4.1'],
  ['Responses, for a model that reasons', responses, 'gpt-5'],
])('on %s, a request that goes on from the last is the same as one made afresh', async (_, make, model, isOfficial) => {
  const protocol = make(
    { root: `http://127.0.0.1/${model}`, isOfficial, member: { model, settings: { 'reasoning.effort': 'high' } } },
    {},
  );
  let spared = 0;
  const property = fc.asyncProperty(fc.array(turn, { maxLength: 6 }), async (turns) => {
    const request = { system: 'Be brief.', messages: [{ role: 'user', content: [{ type: 'text', text: 'Go.' }] }] };
    const { messages } = request;
    const ask = async () => {
      const { body, converted } = await sent(protocol, request);
      spared += messages.length - converted;
      expect(body).toEqual((await sent(protocol, structuredClone(request))).body);
    };
    await ask();
    for (const [at, { origin, said, results, next }] of turns.entries()) {
      const calls = results.map((_, call) => ({ type: 'call', id: `${at}-${call}`, name: 'ls', arguments: '{}' }));
      messages.push({ role: 'assistant', origin, content: [...said, ...calls] });
      for (const [call, { id }] of calls.entries())
        messages.push({ role: 'tool', callId: id, name: 'ls', content: results[call], isError: false });
      if (next === 'remind') messages.push({ role: 'user', content: [{ type: 'text', text: 'Hurry.' }] });
      if (next === 'cut') messages[1] = { ...messages[1], origin: '' };
      if (next === 'change the prompt') request.system += '!';
      if (next !== 'go on') await ask();
      if (next === 'ask twice') await ask();
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
  expect(spared).toBeGreaterThan(50);
});
