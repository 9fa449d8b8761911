import fc from 'fast-check';
import { expect, test } from 'vitest';
import { exitCodeOf, worstOf } from '../src/outcome.ts';
import { Slots, schedule } from '../src/scheduler.ts';

const graphs = fc.array(
  fc.record({ needs: fc.uniqueArray(fc.nat(20), { maxLength: 3 }), succeeds: fc.boolean(), ticks: fc.nat(5) }),
  { maxLength: 20 },
);

test('each job runs or is skipped exactly once, after its needs and within the width', async () => {
  const property = fc.asyncProperty(graphs, fc.integer({ min: 1, max: 4 }), async (graph, width) => {
    const ended = new Map();
    const end = (id, how) => {
      expect(ended.has(id)).toBe(false);
      ended.set(id, how);
    };
    let running = 0;
    const jobs = graph.map(({ needs: all, succeeds, ticks }, index) => {
      const [id, needs] = [String(index), all.filter((need) => need < index).map(String)];
      async function run() {
        expect(needs.every((need) => ended.get(need) === 'succeeded')).toBe(true);
        expect(++running).toBeLessThanOrEqual(width);
        for (let tick = 0; tick < ticks; tick++) await null;
        running--;
        end(id, succeeds ? 'succeeded' : 'failed');
        return succeeds;
      }
      return { id, needs, run, skip: () => end(id, 'skipped') };
    });
    await schedule(jobs.toReversed(), new Slots(width));
    expect(ended.size).toBe(jobs.length);
    for (const { id, needs } of jobs)
      expect(ended.get(id) === 'skipped').toBe(needs.some((need) => ended.get(need) !== 'succeeded'));
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test('where steps end differently, a signal wins, then 4, 3 and 1', () => {
  const ranked = [
    { kind: 'signal', signal: 'SIGTERM' },
    { kind: 'quota' },
    { kind: 'timeout' },
    { kind: 'gave_up' },
    null,
  ];
  expect(ranked.map(exitCodeOf)).toEqual([143, 4, 3, 1, 0]);
  fc.assert(
    fc.property(
      fc.shuffledSubarray(ranked, { minLength: 1 }),
      (some) => worstOf(some) === ranked.find((failure) => some.includes(failure)),
    ),
    { seed: 1 },
  );
});
