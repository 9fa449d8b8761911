import { expect, test } from 'vitest';
import { errands } from '../../../../scripts/benchmark/errand.ts';
import { Results } from '../../../../scripts/benchmark/results.ts';
import { trial } from '../../../../scripts/benchmark/trial.ts';
import { WORKLOADS } from '../../../../scripts/benchmark/workloads.ts';
import { newUser } from '../harness/user.ts';

const [, fiftyTurns, fanOut] = WORKLOADS;

test.each(errands())('the benchmark takes $name through 50 turns', async (errand) => {
  const { value, firstRequestBytes } = await trial(errand, fiftyTurns, 'ms', newUser().root);
  expect(value).toBeGreaterThan(0);
  expect(firstRequestBytes).toBeGreaterThan(1000);
});

test('the benchmark takes a lead and its children through the fan-out on every protocol', async () => {
  const runs = await Promise.all(errands().map((errand) => trial(errand, fanOut, 'ms', newUser().root)));
  for (const { value } of runs) expect(value).toBeGreaterThan(0);
});

test('a lead whose children never start is not counted', async () => {
  const [errand] = errands();
  const alone = { ...errand, delegation: { ...errand.delegation, files: {} } };
  await expect(trial(alone, fanOut, 'ms', newUser().root)).rejects.toThrow(
    '"Do part 1 of the job.", it made 0 requests',
  );
});

test('a run that does not read the files is not counted', async () => {
  const idle = {
    ...errands()[0],
    read: () => ({ name: 'read', args: { path: 'file-1.txt', offset: ++idle.reads } }),
    reads: 0,
  };
  await expect(trial(idle, fiftyTurns, 'ms', newUser().root)).rejects.toThrow("didn't send the model file-2.txt");
});

test('ratios compare a median with the best median among the peers that took part', () => {
  const results = new Results();
  const samples = { ours: [90, 10, 20], slow: [5, 500, 400], fast: [70, 90] };
  for (const [row, values] of Object.entries(samples)) for (const value of values) results.add(row, 'ms', value);
  expect(results.ratios(['ours'], ['slow', 'fast', 'absent'])).toContain('| ours | 0.25 |');
});
