import { estimateTokens } from '@errand/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withCompaction } from '../src/context/compacting-model.ts';
import { compacted, latestCompaction, UNCOMPACTED } from '../src/context/view.ts';

const WINDOW = 4000;
const text = (value) => [{ type: 'text', text: value }];
const length = fc.oneof(fc.nat(300), fc.nat(3000), fc.nat(30_000));
const turns = fc.array(fc.record({ said: length, results: fc.array(length, { maxLength: 4 }) }), { maxLength: 25 });

/** Its tokens are `density` times the estimate's, and it writes summaries that are far too long. */
function strictModel(density, isWindowKnown) {
  const accepted = [];
  return {
    accepted,
    window: async () => (isWindowKnown ? WINDOW : undefined),
    async reply(request) {
      const inputTokens = estimateTokens(request) * density;
      if (inputTokens > WINDOW) return { type: 'failure', failure: { kind: 'context_overflow', message: 'Too long.' } };
      accepted.push(request);
      const message = { role: 'assistant', content: text('note '.repeat(5000)), origin: 'm' };
      return { type: 'reply', reply: { message, stop: 'complete', usage: { inputTokens, cacheReadTokens: 0 } } };
    },
  };
}

/** A reply with its results or, if it has no calls, with the user's next message. */
function messagesOf({ said, results }, turn) {
  const calls = results.map((_, index) => ({ type: 'call', id: `${turn}-${index}`, name: 'read', arguments: '{}' }));
  const outputs = calls.map(({ id }, index) => ({
    role: 'tool',
    callId: id,
    name: 'read',
    content: text('🍐'.repeat(results[index])),
  }));
  const reply = { role: 'assistant', content: [...text('a'.repeat(said)), ...calls], origin: 'm' };
  return [reply, ...(calls.length > 0 ? outputs : [{ role: 'user', content: text(`Also ${turn}.`) }])];
}

test("any history is made to fit, keeps the user's words and its pairs, and can be rebuilt from the events", async () => {
  const property = fc.asyncProperty(turns, fc.constantFrom(0.7, 1, 3), fc.boolean(), async (all, density, isKnown) => {
    const inner = strictModel(density, isKnown);
    const events = [];
    const context = { signal: new AbortController().signal, notify: (event) => events.push(event) };
    const request = { system: 'Be brief.', messages: [{ role: 'user', content: text('The task.') }], tools: [] };
    let model = withCompaction(inner);
    for (const [index, turn] of all.entries()) {
      if (index === 5) model = withCompaction(inner, { earlier: latestCompaction(events) });
      request.messages = [...request.messages, ...messagesOf(turn, index)];
      expect((await model.reply(request, context)).type).toBe('reply');

      const sent = inner.accepted.at(-1);
      const parts = sent.messages.flatMap(({ content }) => content);
      expect(sent).toEqual(compacted(request, latestCompaction(events) ?? UNCOMPACTED));
      expect(parts).toEqual(
        expect.arrayContaining(request.messages.flatMap((one) => (one.role === 'user' ? one.content : []))),
      );
      expect(sent.messages.flatMap(({ callId }) => callId ?? [])).toEqual(parts.flatMap(({ id }) => id ?? []));
      expect(parts.filter((part) => /\p{Surrogate}/u.test(part.text ?? ''))).toEqual([]);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
