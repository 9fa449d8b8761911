import { join } from 'node:path';
import { table } from '../table.ts';
import { timeToLeave } from './leaving.ts';
import { storm } from './storm.ts';

const LONGEST_MS: number = 15 * 60_000;
const LEAST_SUCCESS = 0.999;

/** Prints the figures, and resolves to whether the counts met their targets. Times are only reported. */
export async function chaos(tasks: number, seed: string, runs: number, scratch: string): Promise<boolean> {
  const stop = new AbortController();
  const signal = AbortSignal.any([stop.signal, AbortSignal.timeout(LONGEST_MS)]);
  const tally = await storm(tasks, seed, join(scratch, 'storm'), signal).catch((error: unknown) => {
    stop.abort();
    throw error;
  });
  const leaving = async (cause: 'refused' | 'quota'): Promise<string> => {
    const times: number[] = [];
    for (let run = 0; run < runs; run++) times.push(await timeToLeave(cause, join(scratch, `${cause}${run}`), signal));
    times.sort((a, b) => a - b);
    return `${times[Math.floor(runs / 2)]} ms (slowest ${times.at(-1)})`;
  };
  const rows = [
    ['Requests that were made to fail', `${tally.faults} of ${tally.requests}`, ''],
    ['Tasks that succeeded', `${tally.succeeded} of ${tasks}`, `${LEAST_SUCCESS * 100}%`],
    ['False successes', tally.falseSuccesses, 0],
    ['Tools that ran twice', tally.ranTwice, 0],
    ['Leaving a refused connection', await leaving('refused'), 'under 50 ms'],
    ['Leaving a spent quota', await leaving('quota'), 'under 50 ms'],
  ];
  for (const failure of tally.failures) console.error(failure);
  console.log(table([`Chaos, seed ${seed}`, 'Measured', 'Target'], rows));
  return tally.succeeded >= tasks * LEAST_SUCCESS && tally.falseSuccesses + tally.ranTwice === 0;
}
