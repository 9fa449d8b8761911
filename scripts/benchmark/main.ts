import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, loadavg, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { chaos } from './chaos/chaos.ts';
import type { Contestant } from './contestant.ts';
import { errands, ROOT } from './errand.ts';
import { installPackage } from './installed.ts';
import { isolationCost } from './isolation-cost.ts';
import { mcpLaunch } from './mcp-launch.ts';
import { measure, type Quantity } from './measure.ts';
import { leaveNetwork } from './namespace.ts';
import { peersIn } from './peers.ts';
import { Results } from './results.ts';
import { sandboxCost } from './sandbox-cost.ts';
import { scale } from './scale/scale.ts';
import { trial } from './trial.ts';
import { wide } from './wide/wide.ts';
import { workers } from './workers.ts';
import { WORKLOADS, type Workload } from './workloads.ts';

const USAGE = `Usage: scripts/bench [--runs N] [--peers DIR]
       scripts/bench --chaos [--tasks N] [--seed TEXT] [--runs N]
       scripts/bench --scale [--tasks N] [--runs N]
       scripts/bench --wide [--only SUITE] [--runs N]
       scripts/bench --sandbox [--runs N]
       scripts/bench --isolation [--runs N]
       scripts/bench --mcp [--runs N]
       scripts/bench --workers [--runs N]

  --runs N     the runs of which each figure is the median (default 5); with --wide, the fastest (3)
  --peers DIR  a folder in which npm has installed the peers (default $ERRAND_BENCH_PEERS)
  --sandbox    times what the sandbox adds to a command, in place of the race
  --isolation  times what a private copy adds to a task, in place of the race; needs fuse-overlayfs
  --mcp        times launch_agent on a warm MCP server, in place of the race
  --workers    times batches on one worker and on four, in place of the race; needs redis-server
  --chaos      runs tasks on a balancer whose members fail, in place of the race
  --scale      runs a batch, one of ten times the size, and /run list, in place of the race
  --wide       times every command, on small inputs and large, in place of the race; needs redis-server
  --only SUITE one of commands, worker, script, interfaces, transcript, reply, repository and file
  --tasks N    how many (default 1000)
  --seed TEXT  chooses which requests fail (default 1)`;

const QUANTITIES: Quantity[] = process.platform === 'linux' ? ['ms', 'MiB'] : ['ms'];

/** Every round runs everything once, so that a drift in the machine's speed falls on all alike. */
async function race(contestants: Contestant[], runs: number, scratch: string): Promise<Results> {
  const results = new Results();
  for (let round = 0; round <= runs; round++) {
    console.error(round === 0 ? 'Warming up' : `Round ${round} of ${runs}`);
    const record = round === 0 ? new Results() : results;
    for (const workload of WORKLOADS) {
      const isFirst = workload === WORKLOADS[0];
      for (const quantity of QUANTITIES) {
        const column = `${workload.name} ${workload.idealMs && quantity === 'ms' ? 'overhead ms' : quantity}`;
        for (const [index, contestant] of contestants.entries()) {
          if (workload.delegates && !contestant.delegation) continue;
          // A lead's configuration would add to the requests of the other workloads.
          const folder = join(scratch, `${index}${workload.delegates ? '-lead' : ''}`);
          const { value, firstRequestBytes } = await trial(contestant, workload, quantity, folder);
          record.add(contestant.name, column, value);
          if (isFirst) record.add(contestant.name, 'First request bytes', firstRequestBytes);
        }
        if (!isFirst) continue;
        const { value } = await measure(quantity, { command: [process.execPath, '-e', '0'] }, scratch);
        record.add('`node -e 0`', column, value);
      }
    }
  }
  for (const contestant of contestants)
    results.add(contestant.name, 'Installed MiB', contestant.installedBytes() / 2 ** 20);
  return results;
}

const READING_TOOLS = 'read,ls,glob,grep';

async function readersBytes(installed: string, scratch: string): Promise<string> {
  const sizes: number[] = [];
  for (const reader of errands(installed, ['--tools', READING_TOOLS]))
    sizes.push((await trial(reader, WORKLOADS[0] as Workload, 'ms', join(scratch, 'reader'))).firstRequestBytes);
  return sizes.join(', ');
}

function countOf(flag: string, typed: string): number {
  const count = Number(typed);
  if (!Number.isInteger(count) || count < 1) throw new Error(`${flag} takes a whole number above 0, not "${typed}".`);
  return count;
}

function inScratch<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'errand-bench-')));
  return work(folder).finally(() => rmSync(folder, { recursive: true }));
}

async function main(): Promise<number> {
  const { values } = parseArgs({
    options: {
      runs: { type: 'string' },
      peers: { type: 'string', default: process.env.ERRAND_BENCH_PEERS ?? '' },
      sandbox: { type: 'boolean' },
      isolation: { type: 'boolean' },
      mcp: { type: 'boolean' },
      workers: { type: 'boolean' },
      chaos: { type: 'boolean' },
      scale: { type: 'boolean' },
      wide: { type: 'boolean' },
      only: { type: 'string' },
      tasks: { type: 'string', default: '1000' },
      seed: { type: 'string', default: '1' },
      help: { type: 'boolean' },
    },
  });
  if (values.help) {
    console.log(USAGE);
    return 0;
  }
  const runs = countOf('--runs', values.runs ?? (values.wide ? '3' : '5'));
  const tables = { sandbox: sandboxCost, isolation: isolationCost, mcp: mcpLaunch, workers };
  for (const [flag, table] of Object.entries(tables)) {
    if (!values[flag as keyof typeof tables]) continue;
    console.log(await inScratch((scratch) => table(runs, scratch)));
    return 0;
  }
  if (values.chaos) {
    const tasks = countOf('--tasks', values.tasks);
    return (await inScratch((scratch) => chaos(tasks, values.seed, runs, scratch))) ? 0 : 1;
  }
  if (values.scale) {
    await inScratch((scratch) => scale(countOf('--tasks', values.tasks), runs, scratch));
    return 0;
  }
  if (values.wide) return (await inScratch((scratch) => wide(values.only, runs, scratch))) ? 0 : 1;
  const peers = values.peers ? peersIn(resolve(values.peers)) : [];
  if (values.peers) {
    if (peers.length === 0) throw new Error(`No peer is installed in ${values.peers}. See docs/benchmarks.md.`);
    leaveNetwork();
  }

  await inScratch(async (scratch) => {
    const installed = installPackage(ROOT, join(scratch, 'installed'));
    const ours = errands(installed);
    const results = await race([...ours, ...peers], runs, scratch);
    const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}, load ${loadavg()[0]?.toFixed(1)}`;
    console.log(`Node ${process.versions.node}, ${machine}, runs: ${runs}\n\n${results.medians()}`);
    const names = (list: Contestant[]): string[] => list.map(({ name }) => name);
    if (peers.length > 0) console.log(`\n${results.ratios(names(ours), names(peers))}`);
    console.log(`\nFirst request bytes with ${READING_TOOLS}: ${await readersBytes(installed, scratch)}`);
  });
  return 0;
}

process.exitCode = await main().catch((error: Error) => {
  console.error(error.message);
  return 1;
});
