import { execFileSync } from 'node:child_process';
import { loadavg } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Contestant } from './contestant.ts';
import { errands } from './errand.ts';
import { measure } from './measure.ts';
import { modelServer } from './model-server.ts';
import { writeFiles } from './trial.ts';

const COMMANDS = 3;
const MODEL_MS = 1000;
const FILES_IN_A_FOLDER = 10;

/** The number of files in each workspace: its own, and those of installed packages. */
const WORKSPACES: Record<string, [own: number, installed: number]> = {
  Empty: [0, 0],
  '2,000 files and 20,000 installed': [2000, 20_000],
  '5,000 files and 95,000 installed': [5000, 95_000],
  '100,000 files': [100_000, 0],
};

function filesIn(folder: string, count: number): Record<string, string> {
  const pathOf = (at: number): string =>
    `${folder}/${Math.floor(at / 200)}/${Math.floor(at / FILES_IN_A_FOLDER)}/${at}.js`;
  return Object.fromEntries(Array.from({ length: count }, (_, at) => [pathOf(at), '']));
}

/** For each command, the time from the model's call to the request that brings its result. */
async function commandTimes(project: string, home: string, flags: readonly string[]): Promise<number[]> {
  const times: number[] = [];
  let calledAt = 0;
  const server = await modelServer(async ({ length }) => {
    if (length > 1) times.push(performance.now() - calledAt);
    await sleep(MODEL_MS);
    calledAt = performance.now();
    return length > COMMANDS ? 'Done.' : { name: 'bash', args: { command: `echo ran-$((${length}))` } };
  });
  const { command, env, files = {} } = (errands()[0] as Contestant).launch(server.url, 'Run them.', home);
  writeFiles(home, files);
  await measure('ms', { command: [...command, ...flags], env: { HOME: home, ...env } }, project).finally(server.close);
  if (!server.requests.at(-1)?.includes(`ran-${COMMANDS}`))
    throw new Error("The commands didn't run. Try errand /doctor.");
  return times;
}

/** Times commands with and without the sandbox, in turn. Other load only adds time, so the fastest are compared. */
export async function sandboxCost(runs: number, scratch: string): Promise<string> {
  const rows = ['| Milliseconds added | First command | Each later one |', '| --- | ---: | ---: |'];
  const home = join(scratch, 'home');
  for (const [index, [name, [own, installed]]] of Object.entries(WORKSPACES).entries()) {
    const project = join(scratch, `${index}`);
    writeFiles(project, { ...filesIn('src', own), ...filesIn('node_modules', installed) });
    execFileSync('git', ['init', '--quiet', project]);
    const bare: number[][] = [];
    const confined: number[][] = [];
    for (let round = 0; round < runs; round++) {
      bare.push(await commandTimes(project, home, ['--no-sandbox']));
      confined.push(await commandTimes(project, home, []));
    }
    const added = (from: number, to?: number): number => {
      const least = (all: number[][]): number => Math.min(...all.flatMap((times) => times.slice(from, to)));
      return Math.round(least(confined) - least(bare));
    };
    rows.push(`| ${name} | ${added(0, 1)} | ${added(1)} |`);
  }
  return `Node ${process.versions.node}, load ${loadavg()[0]?.toFixed(1)}, runs: ${runs}\n\n${rows.join('\n')}`;
}
