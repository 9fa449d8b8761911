import { join } from 'node:path';
import type { Contestant } from './contestant.ts';
import { CLI, errands } from './errand.ts';
import { measure, type Quantity } from './measure.ts';
import { writeFiles } from './write-files.ts';

export const CONCURRENCY = 64;
export const ANSWER = 'Done.';
const LONGEST_MS: number = 10 * 60_000;

/** A user of the built CLI, with default settings and the subagent `agent`. */
export class Rig {
  readonly runs: string;
  readonly project: string;
  readonly env: Record<string, string>;

  constructor(folder: string, url: string) {
    const home = join(folder, 'home');
    const { env, files = {} } = (errands()[0] as Contestant).launch(url, '', home);
    this.runs = join(home, 'errand/runs');
    this.project = join(folder, 'project');
    this.env = { HOME: home, ...env };
    writeFiles(home, files);
    writeFiles(this.project, { 'notes.txt': 'A line of notes.\n'.repeat(240) });
  }

  run(quantity: Quantity, args: readonly string[]): Promise<{ value: number; stdout: string }> {
    return measure(quantity, { command: [CLI, ...args], env: this.env }, this.project, LONGEST_MS);
  }

  batchArguments(steps: number): string[] {
    writeFiles(this.project, { 'items.txt': Array.from({ length: steps }, (_, at) => `item ${at}\n`).join('') });
    return ['task', 'agent', 'Look at {item}.', '--each', 'items.txt', '--concurrency', `${CONCURRENCY}`];
  }

  /** A batch counts only if every item has its answer. */
  async batch(quantity: Quantity, steps: number): Promise<number> {
    const { value, stdout } = await this.run(quantity, this.batchArguments(steps));
    const answered = stdout.split('\n').filter((row) => row && JSON.parse(row).output === ANSWER).length;
    if (answered !== steps) throw new Error(`Only ${answered} of ${steps} steps gave their answer.`);
    return value;
  }
}
