import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { loadavg } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { makeCheckout } from './checkout.ts';
import type { Contestant } from './contestant.ts';
import { errands } from './errand.ts';
import { type Call, measure } from './measure.ts';
import { modelServer } from './model-server.ts';
import type { ToolCall } from './protocols.ts';
import { Results } from './results.ts';
import { writeFiles } from './write-files.ts';

const TRACKED: readonly number[] = [2000, 30_000];
const IGNORED = 50_000;
const MODEL_MS = 1000;
const WORD = 'heron';
const SEARCH = 'To the result of a search';
/** In this order, so that the last finds the copy that the one before has left. */
const WAYS: Record<string, string | undefined> = {
  'in place': undefined,
  '`worktree`': 'worktree',
  '`fuse-overlay`, first use': 'fuse-overlay',
  '`fuse-overlay`, later': 'fuse-overlay',
};

/** Has an agent make one call after so long, and gives the time to each request, to that call and to the exit. */
async function momentsOf(
  project: string,
  home: string,
  mode: string | undefined,
  modelMs: number,
  toolCall: ToolCall,
): Promise<{ asked: number; called: number; answered: number; ended: number; result: string }> {
  const moments: number[] = [];
  const server = await modelServer(async ({ length }) => {
    moments.push(performance.now());
    if (length > 1) return 'Done.';
    await sleep(modelMs);
    moments.push(performance.now());
    return toolCall;
  });
  const { command, env, files } = (errands()[0] as Contestant).launch(server.url, 'Go.', home);
  writeFiles(home, { ...files, 'errand/settings.json': JSON.stringify({ taskIsolation: { mode } }) });
  const call: Call = { command: mode ? [...command, '--isolated'] : command, env: { HOME: home, ...env } };
  const began = performance.now();
  const { value: ended, stderr } = await measure('ms', call, project).finally(server.close);
  if (stderr.includes('plain worktree')) throw new Error(`The mode ${mode} can't be used.\n${stderr}`);
  const [asked = 0, called = 0, answered = 0] = moments.map((moment) => moment - began);
  return { asked, called, answered, ended, result: JSON.parse(String(server.requests[1])).messages.at(-1).content };
}

/** Has an agent write one file, and gives each of errand's own waits. */
async function waitsOf(project: string, home: string, mode: string | undefined): Promise<Record<string, number>> {
  const write = { name: 'write', args: { path: 'written', content: 'Yes.' } };
  const { asked, called, answered, ended } = await momentsOf(project, home, mode, MODEL_MS, write);
  if (readFileSync(join(project, 'written'), 'utf8') !== 'Yes.') throw new Error(`Nothing came of the mode ${mode}.`);
  rmSync(join(project, 'written'));
  return {
    'To the first request': asked,
    'The first call': answered - called,
    'From the answer to the exit': ended - answered,
  };
}

/** With a model that takes no time, so that nothing is hidden behind it. */
async function searchMs(project: string, home: string, mode: string | undefined): Promise<number> {
  const { answered, result } = await momentsOf(project, home, mode, 0, { name: 'grep', args: { pattern: WORD } });
  if (!result.includes('src/found.js')) throw new Error(`The search in the mode ${mode} gave: ${result}`);
  return answered;
}

/** What errand would take at least if it mounted tracked files too. The mount itself isn't counted. */
async function mountedSearchMs(project: string, home: string): Promise<number> {
  const [upper, work, mounted] = ['upper', 'work', 'mounted'].map((name) => `${project}-${name}`) as [
    string,
    string,
    string,
  ];
  for (const folder of [upper, work, mounted]) mkdirSync(folder, { recursive: true });
  const options = `lowerdir=${project},upperdir=${upper},workdir=${work}`;
  execFileSync('fuse-overlayfs', ['-o', options, mounted], { stdio: 'pipe' });
  return searchMs(mounted, home, undefined).finally(() => execFileSync('fusermount3', ['-u', '-z', mounted]));
}

/** Times a task in place and in each kind of private copy, in turn. */
export async function isolationCost(runs: number, scratch: string): Promise<string> {
  const results = new Results();
  const home = join(scratch, 'home');
  for (const tracked of TRACKED) {
    const project = join(scratch, `${tracked}`);
    writeFiles(project, { 'src/found.js': WORD });
    makeCheckout(project, tracked, IGNORED);
    // Git reads again every file that is as new as its index.
    await sleep(1000);
    const identity = ['-c', 'user.name=errand', '-c', 'user.email=errand@localhost'];
    execFileSync('git', [...identity, 'commit', '--quiet', '--message', 'All'], { cwd: project });
    const add = (way: string, wait: string, ms: number): void =>
      results.add(`${tracked.toLocaleString('en-US')} files, ${way}`, wait, ms);
    const dropSpares = (): void => rmSync(join(home, 'errand/checkouts'), { recursive: true, force: true });
    for (let round = 0; round < runs; round++) {
      dropSpares();
      for (const [way, mode] of Object.entries(WAYS))
        for (const [wait, ms] of Object.entries(await waitsOf(project, home, mode))) add(way, wait, ms);
      dropSpares();
      for (const [way, mode] of Object.entries(WAYS)) add(way, SEARCH, await searchMs(project, home, mode));
      add('in place, on a new mount of the whole tree', SEARCH, await mountedSearchMs(project, home));
    }
  }
  return `Node ${process.versions.node}, load ${loadavg()[0]?.toFixed(1)}, runs: ${runs}\n\n${results.medians()}`;
}
