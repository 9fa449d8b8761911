import { expect, test } from 'vitest';
import { storm } from '../../../../scripts/benchmark/chaos/storm.ts';
import { newUser } from '../harness/user.ts';

test('tasks come through failing members with every edit made exactly once', async ({ signal }) => {
  const tally = await storm(16, '1', newUser().root, signal);
  expect(tally).toMatchObject({ succeeded: 16, falseSuccesses: 0, ranTwice: 0, failures: [] });
  expect(tally.faults).toBeGreaterThan(16);
});
