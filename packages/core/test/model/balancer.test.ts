import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { laneOf } from '../../src/model/balancer/lane.ts';
import { Turn } from '../../src/model/balancer/turn.ts';

const failures = fc.oneof(
  fc.record({
    kind: fc.constantFrom('rate_limit', 'overloaded', 'network', 'cut_stream'),
    retryAfterMs: fc.constantFrom(undefined, 10, 20_000, 9e6),
    isTransient: fc.constant(true),
  }),
  fc.record({ kind: fc.constantFrom('auth', 'quota', 'bad_request'), isTransient: fc.constant(false) }),
);

test('whatever is stored, a turn tries every member, keeps within their attempts and hints, and ends', () => {
  const root = mkdtempSync(join(tmpdir(), 'errand-test-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const members = fc.array(
    fc.record({ retries: fc.integer({ min: 1, max: 4 }), circuit_breaker_enabled: fc.boolean() }),
    { minLength: 1, maxLength: 3 },
  );
  fc.assert(
    // The health folder is shared, so each case starts from what the earlier ones left.
    fc.property(members, fc.infiniteStream(failures), (all, stream) => {
      const lanes = all.map((settings, at) =>
        laneOf({ data: root }, { settings, identity: `m${at}`, backend: { profile: `m${at}` } }),
      );
      const met = new Map(lanes.map((lane) => [lane, []]));
      const turn = new Turn(lanes);
      for (let next = turn.next(); next; next = turn.next()) {
        const earlier = met.get(next.lane);
        const last = earlier.at(-1);
        expect(last?.isTransient ?? true).toBe(true);
        expect(next.waitMs).toBeLessThanOrEqual(60_000);
        expect(Date.now() + next.waitMs).toBeGreaterThanOrEqual((last?.at ?? 0) + (last?.retryAfterMs ?? 0));
        const { isTransient, ...failure } = stream.next().value;
        expect(earlier.push({ ...failure, isTransient, at: Date.now() })).toBeLessThanOrEqual(
          next.lane.route.settings.retries,
        );
        turn.failed(next.lane, { type: 'failure', failure: { ...failure, message: 'No.' }, isTransient }, false);
      }
      for (const earlier of met.values()) expect(earlier).not.toEqual([]);
    }),
    { seed: 1, numRuns: 200 },
  );
});
