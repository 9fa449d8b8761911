import fc from 'fast-check';
import { expect, test } from 'vitest';
import { RepetitionWatch } from '../src/repetition.ts';

function verdicts(results, threshold) {
  const watch = new RepetitionWatch(threshold);
  return results.map(
    (result, id) =>
      watch.see(
        [{ type: 'call', id: `${id}`, name: 'read', arguments: '{}' }],
        [
          {
            role: 'tool',
            callId: `${id}`,
            name: 'read',
            content: [{ type: 'text', text: `${result}` }],
            isError: false,
          },
        ],
      )?.type,
  );
}

const endsInCycle = (turns, rounds) =>
  [1, 2, 3, 4, 5, 6, 7, 8].some(
    (period) =>
      turns.length >= period * rounds &&
      turns.slice(-period * rounds).every((turn, i, tail) => turn === tail[i % period]),
  );

test('an agent is stopped exactly when its last turns are one cycle, and never without a nudge', () => {
  const stretch = fc.tuple(fc.array(fc.nat(2), { minLength: 1, maxLength: 9 }), fc.integer({ min: 1, max: 7 }));
  fc.assert(
    fc.property(fc.array(stretch, { maxLength: 4 }), fc.integer({ min: 3, max: 6 }), (stretches, threshold) => {
      const turns = stretches.flatMap(([cycle, rounds]) => Array(rounds).fill(cycle).flat());
      const seen = verdicts(turns, threshold);
      const stop = seen.indexOf('stop');
      expect(stop).toBe(turns.findIndex((_, i) => endsInCycle(turns.slice(0, i + 1), threshold)));
      if (stop >= 0) expect(seen.slice(0, stop)).toContain('nudge');
      expect(verdicts(turns, -1).filter(Boolean)).toEqual([]);
    }),
    { seed: 1, numRuns: 200 },
  );
});
