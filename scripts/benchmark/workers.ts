import { type ChildProcess, execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { availableParallelism, loadavg } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { CLI } from './errand.ts';
import { modelServer } from './model-server.ts';
import { Results } from './results.ts';
import { ANSWER, Rig } from './rig.ts';
import { freePort, started } from './servers.ts';
import { writeFiles } from './write-files.ts';

const REPLY_MS = 200;
const PER_WORKER = 4;
/** Each worker's slots are filled this many times over. */
const WAVES = 20;
const IN_TURN = 100;

/** The processor time of a process and of the children that it has waited for. Linux counts it in hundredths. */
function processorMs(pid: number | undefined, ofChildren = false): number {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1]?.split(' ').map(Number) ?? [];
  const at = ofChildren ? 13 : 11;
  return 10 * ((fields[at] ?? 0) + (fields[at + 1] ?? 0));
}

/** Times batches on one worker and on four, and what the queue adds to a step. */
export async function workers(runs: number, scratch: string): Promise<string> {
  let replyMs = 0;
  const model = await modelServer(async () => {
    if (replyMs > 0) await sleep(replyMs);
    return ANSWER;
  });
  const port = await freePort();
  const queue = `redis://127.0.0.1:${port}`;
  const caller = new Rig(join(scratch, 'caller'), model.url);
  const results = new Results();
  const running: ChildProcess[] = [];

  /** From the run's start to its end, so without the start of the process. */
  async function batchMs(steps: number, concurrency: number, worker?: string): Promise<number> {
    writeFiles(caller.project, { 'items.txt': Array.from({ length: steps }, (_, at) => `${at}\n`).join('') });
    const where = worker ? ['--worker', worker, '--queue', queue] : [];
    const args = ['task', 'agent', '{item}', '--each', 'items.txt', '--concurrency', `${concurrency}`, '--json', '-q'];
    const record = JSON.parse((await caller.run('ms', [...args, ...where])).stdout);
    if (!record.steps.every(({ output }: { output: string }) => output === ANSWER)) throw new Error('A step failed.');
    return Date.parse(record.endedAt) - Date.parse(record.startedAt);
  }

  try {
    const server = ['redis-server', '--bind', '127.0.0.1', '--port', port, '--save', '', '--appendonly', 'yes'];
    running.push(await started(server, 'Ready to accept', scratch, {}));
    for (const name of ['a', 'b', 'c', 'd']) {
      const { project, env } = new Rig(join(scratch, name), model.url);
      const args = ['worker', '--queue', queue, '--name', name, '--concurrency', `${PER_WORKER}`];
      running.push(await started([process.execPath, CLI, ...args], 'is ready', project, env));
    }
    const [redis, ...crew] = running;
    const spent = (): number[] => [
      processorMs(process.pid, true),
      crew.reduce((sum, { pid }) => sum + processorMs(pid), 0),
      processorMs(redis?.pid),
    ];
    for (let round = 0; round <= runs; round++) {
      const add = (row: string, value: number): void => void (round > 0 && results.add(row, 'Value', value));
      replyMs = 0;
      const [here, there] = [await batchMs(IN_TURN, 1), await batchMs(IN_TURN, 1, 'a')];
      add('What the queue adds to a step, ms', (there - here) / IN_TURN);
      replyMs = REPLY_MS;
      const steps = PER_WORKER * WAVES;
      const one = (1000 * steps) / (await batchMs(steps, 2 * PER_WORKER, 'a'));
      const before = process.platform === 'linux' ? spent() : [];
      const four = (4000 * steps) / (await batchMs(4 * steps, 8 * PER_WORKER, 'any'));
      add('One worker, steps a second', one);
      add('Four workers, steps a second', four);
      add('Four workers, % of one', (100 * four) / one);
      for (const [at, ms] of before.entries())
        add(
          `${['Caller', 'Worker', 'Redis'][at]}, processor µs a step`,
          (1000 * ((spent()[at] ?? 0) - ms)) / (4 * steps),
        );
    }
    const version = /v=(\S+)/.exec(execFileSync('redis-server', ['--version'], { encoding: 'utf8' }))?.[1];
    return `Redis ${version}, ${availableParallelism()} cores, load ${loadavg()[0]?.toFixed(1)}, runs: ${runs}\n\n${results.medians()}`;
  } finally {
    model.close();
    await Promise.all(running.map((child) => child.kill('SIGKILL') && once(child, 'exit')));
  }
}
