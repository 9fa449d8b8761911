import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { CLI } from '../errand.ts';
import { measure } from '../measure.ts';
import { type Answer, type ModelServer, modelServer } from '../model-server.ts';
import type { ToolCall } from '../protocols.ts';
import { ANSWER, Rig } from '../rig.ts';

export interface Case {
  /** By default, its words. */
  name?: string;
  /** What follows the program's name, with a space between words. */
  words: string;
  program?: string;
  input?: string;
  exitCode?: number;
  /** What stdout or stderr must hold, or a test of stdout and of what it left behind. */
  gives: string | RegExp | ((stdout: string) => boolean | Promise<boolean>);
  /** Not timed. */
  before?(): unknown;
  model?: Answer;
  /** It is held to the target for store commands. */
  isStore?: boolean;
  /** How many times its job grows with ten times the input, if more than ten. */
  jobGrowth?: number;
}

export interface Suite {
  name: string;
  unit: string;
  /** A small one, a tenth of the largest, and the largest. */
  sizes: readonly number[];
  /** Whether its cases are quick, and leave things so that they can run again. */
  repeats?: boolean;
  /** Sets a site up. The cases run in order. */
  cases(site: Site, size: number): Case[] | Promise<Case[]>;
}

/** A user with a model of their own, whose answers each case chooses. */
export class Site extends Rig {
  readonly store: string = join(this.runs, '..');
  readonly server: ModelServer;
  /** What to do when the suite is over. */
  readonly endings: (() => unknown)[] = [];
  #model: Answer | undefined;

  static async open(folder: string): Promise<Site> {
    const site: Site = new Site(folder, await modelServer((requests) => site.#model?.(requests) ?? ANSWER));
    return site;
  }

  private constructor(folder: string, server: ModelServer) {
    super(folder, server.url);
    this.server = server;
    this.endings.push(server.close);
  }

  /** The milliseconds that a case takes. A wrong result is an error. */
  async time({ words, program = CLI, input, exitCode, gives, before, model }: Case): Promise<number> {
    this.#model = model;
    await before?.();
    this.server.requests.length = 0;
    // This editor adds a blank line.
    const call = { env: { ...this.env, EDITOR: 'echo >>' }, input, exitCode };
    const { value, stdout, stderr } = await measure(
      'ms',
      { ...call, command: [program, ...words.split(' ')] },
      this.project,
    );
    const all = stdout + stderr;
    const isRight =
      typeof gives === 'function'
        ? await gives(stdout)
        : typeof gives === 'string'
          ? all.includes(gives)
          : gives.test(all);
    if (!isRight) throw new Error(`its result was wrong:\n${all}`);
    return value;
  }

  async errand(words: string): Promise<string> {
    return (await this.run('ms', words.split(' '))).stdout;
  }

  git(words: string): string {
    const settings = ['-c', 'user.name=bench', '-c', 'user.email=bench@example.com', '-c', 'gc.auto=0'];
    const env = { PATH: process.env.PATH, ...this.env };
    return execFileSync('git', [...settings, ...words.split(' ')], { cwd: this.project, env, encoding: 'utf8' });
  }
}

/** A task whose model makes one call, and answers with that call's result. */
export function calling(name: string, call: ToolCall, gives: Case['gives'], flags = ''): Case {
  const model: Answer = ([, second]) => (second ? JSON.parse(String(second)).messages.at(-1).content : call);
  return { name, words: `task agent Go. ${flags}`.trim(), model, gives };
}

export const times = <T>(count: number, make: (at: number) => T): T[] =>
  Array.from({ length: count }, (_, at) => make(at));
export const occurrences = (text: string, part: string): number => text.split(part).length - 1;
