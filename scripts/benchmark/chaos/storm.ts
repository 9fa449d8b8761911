import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Reply } from '../protocols.ts';
import { writeFiles } from '../write-files.ts';
import { FAULTS, faultFor, stream, withoutEnd } from './faults.ts';
import { type Handler, member, runScript, storeBalancer } from './rig.ts';

const TURNS = 10;
const PROCESSES = 8;
/** Only waits are shortened. The number of attempts and the cooldowns are the defaults. */
const SETTINGS = { retrywait: 10, 'stream-idle-timeout-ms': 300 };
const ALL_EDITS: string = `${Array.from({ length: TURNS - 1 }, (_, index) => index + 1).join(' ')} END`;

export interface Tally {
  succeeded: number;
  falseSuccesses: number;
  ranTwice: number;
  requests: number;
  faults: number;
  /** Why each failed task failed. */
  failures: string[];
}

interface Ending {
  exitCode: number;
  output: string;
  failure: { message: string } | null;
}

/** Each edit adds its number to the task's file, so one that runs twice, or not at all, leaves a trace. */
function replyTo(body: string, task: number): Reply {
  const turn = (body.match(/"role":"tool"|"tool_result"|"function_call_output"/g)?.length ?? 0) + 1;
  if (turn >= TURNS) return `Finished ${task}.`;
  return { name: 'edit', args: { path: `${task}.txt`, old_string: 'END', new_string: `${turn} END` } };
}

/** Runs the tasks on three members that fail at random. The first member dies when half the tasks have started. */
export async function storm(count: number, seed: string, folder: string, signal: AbortSignal): Promise<Tally> {
  const tally: Tally = { succeeded: 0, falseSuccesses: 0, ranTwice: 0, requests: 0, faults: 0, failures: [] };
  const asked = new Map<number, number>();
  const handle: Handler = (body, response, eventsOf) => {
    const task = Number(/Do task (\d+)/.exec(body)?.[1]);
    const nth = (asked.get(task) ?? 0) + 1;
    asked.set(task, nth);
    if (nth === 1 && asked.size === Math.ceil(count / 2)) members[0]?.kill();
    const events = eventsOf(replyTo(body, task));
    const fault = FAULTS[faultFor(seed, task, nth) ?? ''];
    tally.requests++;
    if (!fault) return void stream(response).end(events);
    tally.faults++;
    fault(response, withoutEnd(events));
  };
  const members = await Promise.all([member(handle), member(handle), member(handle)]);
  const tasks = Array.from({ length: count }, (_, task) => task);
  storeBalancer(folder, members, SETTINGS);
  writeFiles(join(folder, 'project'), Object.fromEntries(tasks.map((task) => [`${task}.txt`, 'END'])));

  function judge(task: number, { exitCode, output, failure }: Ending): void {
    const edits = readFileSync(join(folder, 'project', `${task}.txt`), 'utf8');
    tally.ranTwice += edits.split(' ').length - new Set(edits.split(' ')).size;
    if (exitCode !== 0) tally.failures.push(`Task ${task}: ${failure?.message}`);
    else if (edits === ALL_EDITS && output === `Finished ${task}.`) tally.succeeded++;
    else tally.falseSuccesses++;
  }

  /** A script stops at a failed task, so the rest go to a new process. */
  async function work(queue: number[]): Promise<void> {
    while (queue.length > 0) {
      const lines = queue.map((task) => `task agent "Do task ${task}." --tools edit --json`);
      const records = (await runScript(folder, lines, signal)).split(/^(?=\{)/m);
      for (const record of records) judge(queue.shift() as number, JSON.parse(record));
    }
  }

  const shares = Array.from({ length: PROCESSES }, (_, index) => tasks.filter((task) => task % PROCESSES === index));
  await Promise.all(shares.map(work)).finally(() => {
    for (const one of members) one.kill();
  });
  return tally;
}
