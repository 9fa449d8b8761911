import { join } from 'node:path';
import { modelServer } from '../model-server.ts';
import { ANSWER, CONCURRENCY, Rig } from '../rig.ts';
import { table, whole } from '../table.ts';
import { storeDeadBatch, storeRuns, timeToList } from './stored-runs.ts';

const FEW_RUNS = 10;
const LISTED_RUNS = 100;

const median = (values: number[]): number => values.sort((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;

/** Prints how batches of `steps` and of ten times as many fare, and the list of as many stored runs. */
export async function scale(steps: number, runs: number, scratch: string): Promise<void> {
  const many = steps * 10;
  const server = await modelServer((requests) =>
    requests.pop()?.includes('"role":"tool"') ? ANSWER : { name: 'read', args: { path: 'notes.txt' } },
  );
  /** Takes the figures in turns, so that a drift in the machine's speed falls on all alike. */
  async function medians(...takes: (() => Promise<number>)[]): Promise<number[]> {
    const values = takes.map((): number[] => []);
    for (let round = 0; round < runs; round++) for (const [at, take] of takes.entries()) values[at]?.push(await take());
    return values.map(median);
  }
  try {
    const [few, full] = [new Rig(join(scratch, 'few'), server.url), new Rig(join(scratch, 'full'), server.url)];
    await storeRuns(few, FEW_RUNS);
    await storeRuns(full, many);
    async function listing(): Promise<string> {
      const [short = 0, long = 0] = await medians(
        () => timeToList(few, FEW_RUNS),
        () => timeToList(full, Math.min(many, LISTED_RUNS)),
      );
      return `${whole(long)} ms, against ${whole(short)} over ten`;
    }
    const plainList = await listing();
    console.error('Running batches');
    const [small = 0, large = 0, memory = 0] = await medians(
      () => full.batch('ms', steps),
      () => full.batch('ms', many),
      () => full.batch('MiB', steps),
    );
    for (let count = 0; count < 3; count++) await storeDeadBatch(full, many);
    const rows = [
      [`${whole(steps)} steps, memory`, memory ? `${whole(memory)} MiB` : 'only on Linux', 'under 200 MiB'],
      [`${whole(steps)} steps, time`, `${whole(small)} ms`, ''],
      [`${whole(many)} steps, time`, `${whole(large)} ms, ${(large / small).toFixed(1)} times`, 'at most 12 times'],
      [`\`/run list\` over ${whole(many)} runs`, plainList, 'at most 100 ms more'],
      ['The same, after those batches and three that were killed', await listing(), 'at most 100 ms more'],
    ];
    console.log(table([`Scale, at concurrency ${CONCURRENCY}`, 'Measured', 'Target'], rows));
  } finally {
    server.close();
  }
}
