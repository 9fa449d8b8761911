import { loadavg } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { makeCheckout } from './checkout.ts';
import type { Contestant } from './contestant.ts';
import { errands } from './errand.ts';
import { measure } from './measure.ts';
import { modelServer } from './model-server.ts';
import { table } from './table.ts';
import { writeFiles } from './write-files.ts';

const COMMANDS = 3;
const MODELS_MS: readonly number[] = [200, 1000];

/** The number of files in each workspace: its own, and those of installed packages. */
const WORKSPACES: Record<string, [own: number, installed: number]> = {
  Empty: [0, 0],
  '2,000 files and 20,000 installed': [2000, 20_000],
  '20,000 files': [20_000, 0],
  '5,000 files and 95,000 installed': [5000, 95_000],
  '100,000 files': [100_000, 0],
};

/** For each command, the time from the model's call to the request that brings its result. */
async function commandTimes(project: string, home: string, modelMs: number, flags: string[]): Promise<number[]> {
  const times: number[] = [];
  let calledAt = 0;
  const server = await modelServer(async ({ length }) => {
    if (length > 1) times.push(performance.now() - calledAt);
    if (length > COMMANDS) return 'Done.';
    await sleep(modelMs);
    calledAt = performance.now();
    return { name: 'bash', args: { command: `echo ran-$((${length}))` } };
  });
  const { command, env, files = {} } = (errands()[0] as Contestant).launch(server.url, 'Run them.', home);
  writeFiles(home, files);
  await measure('ms', { command: [...command, ...flags], env: { HOME: home, ...env } }, project).finally(server.close);
  if (!server.requests.at(-1)?.includes(`ran-${COMMANDS}`))
    throw new Error("The commands didn't run. Try errand /doctor.");
  return times;
}

/** What is added to the first command, and to a later one. Other load only adds time, so the fastest are compared. */
async function addedTimes(project: string, home: string, modelMs: number, runs: number): Promise<number[]> {
  const bare: number[][] = [];
  const confined: number[][] = [];
  for (let round = 0; round < runs; round++) {
    bare.push(await commandTimes(project, home, modelMs, ['--no-sandbox']));
    confined.push(await commandTimes(project, home, modelMs, []));
  }
  const added = (from: number, to?: number): number => {
    const least = (all: number[][]): number => Math.min(...all.flatMap((times) => times.slice(from, to)));
    return Math.round(least(confined) - least(bare));
  };
  return [added(0, 1), added(1)];
}

/** Times commands with and without the sandbox, in turn. */
export async function sandboxCost(runs: number, scratch: string): Promise<string> {
  const columns = MODELS_MS.flatMap((ms) => [`${ms} ms model: first command`, 'later']);
  const rows: string[][] = [];
  for (const [index, [name, [own, installed]]] of Object.entries(WORKSPACES).entries()) {
    const project = join(scratch, `${index}`);
    makeCheckout(project, own, installed);
    const row = [name];
    for (const ms of MODELS_MS) row.push(...(await addedTimes(project, join(scratch, 'home'), ms, runs)).map(String));
    rows.push(row);
  }
  const figures = table(['Milliseconds added', ...columns], rows);
  return `Node ${process.versions.node}, load ${loadavg()[0]?.toFixed(1)}, runs: ${runs}\n\n${figures}`;
}
