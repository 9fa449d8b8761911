import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { CLI } from '../errand.ts';
import type { Rig } from '../rig.ts';

/** Stores one real run, and copies of it under earlier ids. */
export async function storeRuns(rig: Rig, count: number): Promise<void> {
  const { runId } = JSON.parse((await rig.run('ms', ['task', 'agent', 'Look.', '--json'])).stdout);
  const folder = join(rig.runs, runId);
  const files = readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')] as const);
  for (let copy = 1; copy < count; copy++) {
    const id = copy.toString(36).padStart(runId.length, '0');
    mkdirSync(join(rig.runs, id));
    for (const [name, text] of files) writeFileSync(join(rig.runs, id, name), text.replaceAll(runId, id));
  }
}

/** Starts a batch, and kills it once a tenth of its rows are out. */
export async function storeDeadBatch(rig: Rig, steps: number): Promise<void> {
  const child = spawn(CLI, rig.batchArguments(steps), {
    cwd: rig.project,
    env: { PATH: process.env.PATH, ...rig.env },
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  let rows = 0;
  createInterface(child.stdout).on('line', () => ++rows >= steps / 10 && child.kill('SIGKILL'));
  await once(child, 'close');
}

export async function timeToList(rig: Rig, expectedRows: number): Promise<number> {
  const { value, stdout } = await rig.run('ms', ['run', 'list']);
  const rows = stdout.trimEnd().split('\n').length - 1;
  if (rows !== expectedRows) throw new Error(`/run list gave ${rows} runs, not ${expectedRows}.`);
  return value;
}
