import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { loadavg } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { makeCheckout } from './checkout.ts';
import type { Contestant } from './contestant.ts';
import { errands } from './errand.ts';
import { type Call, measure } from './measure.ts';
import { modelServer } from './model-server.ts';
import { Results } from './results.ts';
import { writeFiles } from './write-files.ts';

const TRACKED: readonly number[] = [2000, 30_000];
const IGNORED = 50_000;
const MODEL_MS = 1000;
/** In this order, so that the last finds the copy that the one before has left. */
const WAYS: Record<string, string | undefined> = {
  'in place': undefined,
  '`worktree`': 'worktree',
  '`fuse-overlay`, first use': 'fuse-overlay',
  '`fuse-overlay`, later': 'fuse-overlay',
};

/** Has an agent write one file, and gives each of errand's own waits. */
async function waitsOf(project: string, home: string, mode: string | undefined): Promise<Record<string, number>> {
  const moments: number[] = [];
  const server = await modelServer(async ({ length }) => {
    moments.push(performance.now());
    if (length > 1) return 'Done.';
    await sleep(MODEL_MS);
    moments.push(performance.now());
    return { name: 'write', args: { path: 'written', content: 'Yes.' } };
  });
  const { command, env, files } = (errands()[0] as Contestant).launch(server.url, 'Write it.', home);
  writeFiles(home, { ...files, 'errand/settings.json': JSON.stringify({ taskIsolation: { mode } }) });
  const call: Call = { command: mode ? [...command, '--isolated'] : command, env: { HOME: home, ...env } };
  const began = performance.now();
  const { value, stderr } = await measure('ms', call, project).finally(server.close);
  if (stderr.includes('plain worktree') || readFileSync(join(project, 'written'), 'utf8') !== 'Yes.')
    throw new Error(`The task didn't do its work in the mode ${mode}.\n${stderr}`);
  rmSync(join(project, 'written'));
  const [asked = 0, called = 0, answered = 0] = moments;
  return {
    'To the first request': asked - began,
    'The first call': answered - called,
    'From the answer to the exit': began + value - answered,
  };
}

/** Times a task in place and in each kind of private copy, in turn. */
export async function isolationCost(runs: number, scratch: string): Promise<string> {
  const results = new Results();
  const home = join(scratch, 'home');
  for (const tracked of TRACKED) {
    const project = join(scratch, `${tracked}`);
    makeCheckout(project, tracked, IGNORED);
    // Git reads again every file that is as new as its index.
    await sleep(1000);
    const identity = ['-c', 'user.name=errand', '-c', 'user.email=errand@localhost'];
    execFileSync('git', [...identity, 'commit', '--quiet', '--message', 'All'], { cwd: project });
    for (let round = 0; round < runs; round++) {
      rmSync(join(home, 'errand/checkouts'), { recursive: true, force: true });
      for (const [way, mode] of Object.entries(WAYS))
        for (const [wait, ms] of Object.entries(await waitsOf(project, home, mode)))
          results.add(`${tracked.toLocaleString('en-US')} files, ${way}`, wait, ms);
    }
  }
  return `Node ${process.versions.node}, load ${loadavg()[0]?.toFixed(1)}, runs: ${runs}\n\n${results.medians()}`;
}
