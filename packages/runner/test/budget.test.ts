import { setImmediate as tick } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Budget } from '../src/budget/budget.ts';

const usage = (inputTokens, outputTokens) => ({
  inputTokens,
  outputTokens,
  cacheReadTokens: 0,
  cacheWriteTokens: 0,
  costUsd: null,
});
const claim = (input, longest) => ({ least: usage(input, 0), most: usage(input, longest) });
const meterOf = (budget, value) => {
  const meter = budget.meter({ maxTokens: { value, source: 'task' }, maxCost: { value: -1, source: 'fallback' } });
  return (asked, signal = new AbortController().signal) => meter(asked, signal);
};

test('however many steps share a budget, it is passed by less than one reply, and refuses only what cannot fit', async () => {
  const request = fc.record({ input: fc.integer({ min: 1, max: 50 }), output: fc.nat(20), ticks: fc.nat(3) });
  await fc.assert(
    fc.asyncProperty(
      fc.array(request, { size: 'medium' }),
      fc.integer({ min: 1, max: 900 }),
      async (requests, limit) => {
        const meter = meterOf(new Budget(), limit);
        let spent = 0;
        const ask = async ({ input, output, ticks }) => {
          const admission = await meter(claim(input, 20));
          if (admission.type !== 'admitted') return expect(spent + input).toBeGreaterThanOrEqual(limit);
          for (let n = 0; n < ticks; n++) await tick();
          spent += input + output;
          admission.settle(usage(input, output));
        };
        await Promise.all(requests.map(ask));
        expect(spent).toBeLessThan(limit + 20);
      },
    ),
    { seed: 1, numRuns: 200 },
  );
});

test('earlier spending counts, and a waiting request can be withdrawn', async () => {
  const meter = meterOf(new Budget({ tokens: 900, costUsd: 0 }), 1000);
  expect(await meter(claim(100, 10))).toMatchObject({ type: 'refused', failure: { kind: 'max_tokens' } });
  const first = await meter(claim(60, 10));
  const stop = new AbortController();
  const [second, third] = [meter(claim(60, 10), stop.signal), meter(claim(60, 10))];
  stop.abort();
  expect(await second).toEqual({ type: 'aborted' });
  first.settle(undefined);
  expect((await third).type).toBe('admitted');
});
