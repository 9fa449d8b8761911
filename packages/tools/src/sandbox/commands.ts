import { rmSync } from 'node:fs';
import { constants } from 'node:os';
import { join, relative } from 'node:path';
import { finished } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { hiddenListOf } from '../secrets/hidden.ts';
import type { ToolSetup } from '../setup.ts';
import { MOST_SAVED, Output } from '../shell/output.ts';
import { bubblewrapOptions } from './bubblewrap.ts';
import { SET_ASIDE, watchControls } from './controls.ts';
import { commandEnvironment } from './environment.ts';
import { sandboxHint, variableHint } from './hints.ts';
import { forgetSuccess, SEATBELT } from './probe.ts';
import { inBubblewrap, inGroup, type ProcessTree } from './process-tree.ts';
import { trustedProgram } from './programs.ts';
import type { CommandResult, RunningProgram, Sandbox } from './sandbox.ts';
import { seatbeltProfile } from './seatbelt.ts';
import { makeStepFolder, OUTPUT_NAME, type StepFolder } from './step-folder.ts';
import { type View, Viewer } from './view.ts';
import { startWatchdog, type Watchdog } from './watchdog.ts';

const DRAIN_MS = 500;
const LONGEST_TIMER_MS: number = 2 ** 31 - 1;

/** Runs one step's commands, confined unless the user has said otherwise. */
export class Commands implements Omit<Sandbox, 'obstacle'> {
  readonly #setup: ToolSetup;
  readonly #viewer: Viewer | undefined;
  readonly #folder: StepFolder;
  readonly #watchdog: Watchdog | undefined;
  readonly #env: Record<string, string>;
  readonly #running = new Set<ProcessTree>();
  #launched = 0;
  #outputs = 0;
  #room: number = 8 * MOST_SAVED;

  constructor(setup: ToolSetup) {
    this.#setup = setup;
    this.#viewer = setup.shell.confined ? new Viewer(setup) : undefined;
    this.#folder = makeStepFolder();
    this.#watchdog = process.platform === 'win32' ? undefined : startWatchdog(this.#folder.root, setup.cwd);
    this.#env = commandEnvironment(setup, this.#folder.temp);
    hiddenListOf(setup).temp = this.#folder.temp;
  }

  async run(command: string, { timeoutSeconds, signal }: Parameters<Sandbox['run']>[1]): Promise<CommandResult> {
    if (signal.aborted) return { exitCode: null, timedOut: false, output: '' };
    const setup = this.#setup;
    const view = this.#viewer?.view(true);
    const restore = watchControls(view?.controls ?? []);
    this.#watchdog?.guard(view?.writable.length ? view.controls : undefined);
    // One pipe keeps the two streams in order.
    const argv = [this.#program('bash'), '--norc', '-c', 'exec 2>&1; exec "$BASH" --norc -c "$0" bash', command];
    const tree = this.#launch(argv, this.#env, view);
    const { stdin, stdout, stderr } = tree.child;
    stdin.end();
    const file = `${this.#outputs + 1}.txt`;
    const store = {
      path: join(this.#folder.output, file),
      name: `$TMPDIR/${OUTPUT_NAME}/${file}`,
      room: Math.min(this.#room, MOST_SAVED),
    };
    const collected = new Output(setup.redactor, store);
    const streams = [stdout, stderr].map((stream) =>
      stream.setEncoding('utf8').on('data', (text: string) => collected.add(text)),
    );

    let timedOut = false;
    const timer = setTimeout(
      () => {
        timedOut = true;
        void tree.stop();
      },
      timeoutSeconds > 0 ? Math.min(timeoutSeconds * 1000, LONGEST_TIMER_MS) : LONGEST_TIMER_MS,
    );
    signal.addEventListener('abort', tree.stop);
    const code = await tree.ended.finally(() => {
      clearTimeout(timer);
      signal.removeEventListener('abort', tree.stop);
    });
    const undone = restore(this.#viewer?.controls() ?? []).map((path) => relative(setup.cwd, path));
    this.#watchdog?.guard(undefined);
    await Promise.race([
      Promise.allSettled(streams.map((stream) => finished(stream, { writable: false }))),
      sleep(DRAIN_MS, undefined, { ref: false }),
    ]);
    for (const stream of streams) stream.destroy();

    const output = collected.finish();
    this.#room -= collected.saved;
    if (collected.saved > 0) this.#outputs++;
    const wasEnded = timedOut || signal.aborted;
    const exitCode = wasEnded ? null : (code ?? 128 + constants.signals[tree.child.signalCode ?? 'SIGKILL']);
    const hints = [
      undone.length > 0 &&
        `A command may not make or replace ${undone.slice(0, 5).join(', ')}, so what it left has ${SET_ASIDE} added to its name. Use $TMPDIR, or the user can pass --permissions full.`,
      exitCode !== 0 && !wasEnded && this.#failureHint(tree, command, output, view),
    ];
    return { exitCode, timedOut, output, hint: hints.filter(Boolean).join(' ') || undefined };
  }

  #failureHint(tree: ProcessTree, command: string, output: string, view: View | undefined): string | undefined {
    if (tree.hasRun())
      return (
        (view && sandboxHint(output, this.#setup, view)) ?? variableHint(`${output} ${command}`, this.#setup, this.#env)
      );
    forgetSuccess(this.#setup);
    return "The sandbox couldn't start, so the command was not run. The user can run /doctor for the remedy.";
  }

  async start(argv: readonly string[], { env }: Parameters<Sandbox['start']>[1]): Promise<RunningProgram> {
    // Through a shell, a missing program is reported in the same way with and without a sandbox.
    const viaShell = [this.#program('bash'), '--norc', '-c', 'exec "$@"', 'bash', ...argv];
    const { child, ended, stop } = this.#launch(viaShell, { ...this.#env, ...env }, this.#viewer?.view(false));
    const exited = ended.then(
      () => {},
      () => {},
    );
    return { stdin: child.stdin, stdout: child.stdout, stderr: child.stderr, exited, stop };
  }

  #program(name: string): string {
    const path = trustedProgram(name, this.#setup);
    if (!path) throw new Error(`${name} is no longer installed`);
    return path;
  }

  #launch(argv: readonly string[], env: Record<string, string>, view: View | undefined): ProcessTree {
    const tree = this.#spawn(argv, env, view);
    const report = (): void => this.#watchdog?.running([...this.#running].flatMap(({ child }) => child.pid ?? []));
    this.#running.add(tree);
    report();
    void tree.ended.catch(() => {}).then(() => this.#running.delete(tree) && report());
    return tree;
  }

  #spawn(argv: readonly string[], env: Record<string, string>, view: View | undefined): ProcessTree {
    const { cwd, shell } = this.#setup;
    const mark = `${this.#folder.root}:${++this.#launched}`;
    if (!view) return inGroup(argv, cwd, env, mark);
    if (process.platform === 'darwin')
      return inGroup([SEATBELT, '-p', seatbeltProfile(view, this.#folder, shell.network), ...argv], cwd, env, mark);
    const variables = Object.entries({ ...env, HOME: view.home }).flatMap((pair) => ['--setenv', ...pair]);
    const options = [...bubblewrapOptions(view, this.#folder, shell.network), '--chdir', cwd, ...variables];
    return inBubblewrap(this.#program('bwrap'), options, argv);
  }

  async close(): Promise<void> {
    await Promise.all([...this.#running].map((tree) => tree.stop()));
    if (this.#watchdog) await this.#watchdog.finish();
    else rmSync(this.#folder.root, { recursive: true, force: true, maxRetries: 3 });
  }
}
