import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { rmSync } from 'node:fs';
import { constants } from 'node:os';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { timerMs, trustedProgram } from '@errand/core';
import { hiddenListOf } from '../secrets/hidden.ts';
import type { ToolSetup } from '../setup.ts';
import { MOST_SAVED, Output } from '../shell/output.ts';
import { openPipe } from '../shell/pipe.ts';
import { bubblewrapOptions } from './bubblewrap.ts';
import { watchControls } from './controls.ts';
import { commandEnvironment } from './environment.ts';
import { sandboxHint, undoneHint, variableHint } from './hints.ts';
import { forgetSuccess, SEATBELT } from './probe.ts';
import { inBubblewrap, inGroup, type Launch, type ProcessTree } from './process-tree.ts';
import { ownGitOf } from './reach.ts';
import type { CommandResult, RunningProgram, Sandbox } from './sandbox.ts';
import { seatbeltProfile } from './seatbelt.ts';
import { makeStepFolder, OUTPUT_NAME, type StepFolder } from './step-folder.ts';
import { Sweep } from './sweep.ts';
import type { View, Viewer } from './view.ts';
import { startWatchdog, type Watchdog } from './watchdog.ts';

const DRAIN_MS = 500;

/** Runs one step's commands, confined unless the user has said otherwise. */
export class Commands implements Omit<Sandbox, 'obstacle' | 'expectCommands'> {
  readonly #setup: ToolSetup;
  readonly #viewer: Viewer | undefined;
  readonly #folder: StepFolder;
  readonly #watchdog: Watchdog | undefined;
  readonly #env: Record<string, string>;
  readonly #running = new Set<ProcessTree>();
  readonly #programs = new Map<string, string>();
  readonly #sweep: Sweep;
  #launched = 0;
  #outputs = 0;
  #room: number = 8 * MOST_SAVED;

  constructor(setup: ToolSetup, viewer: Viewer | undefined) {
    this.#setup = setup;
    this.#viewer = viewer;
    this.#sweep = new Sweep(setup.cwd);
    this.#folder = makeStepFolder();
    this.#watchdog = process.platform === 'win32' ? undefined : startWatchdog(this.#folder.root, setup.cwd);
    this.#env = commandEnvironment(setup, this.#folder.temp);
    hiddenListOf(setup).temp = this.#folder.temp;
  }

  async run(command: string, { timeoutSeconds, signal }: Parameters<Sandbox['run']>[1]): Promise<CommandResult> {
    const setup = this.#setup;
    await hiddenListOf(setup).prepareForChanges();
    await this.#sweep.finishWithSiblings();
    const view = await this.#viewer?.view(true);
    if (signal.aborted) return { exitCode: null, timedOut: false, output: '' };
    const restore = watchControls(view?.controls ?? []);
    this.#watchdog?.guard(view?.writable.length ? [...view.controls, ...ownGitOf(setup)] : undefined);
    const { tree, streams } = this.#launchShell(command, view);
    const file = `${this.#outputs + 1}.txt`;
    const store = {
      path: join(this.#folder.output, file),
      name: `$TMPDIR/${OUTPUT_NAME}/${file}`,
      room: Math.min(this.#room, MOST_SAVED),
    };
    const collected = new Output(setup.redactor, store);
    for (const stream of streams) stream.setEncoding('utf8').on('data', (text: string) => collected.add(text));

    let timedOut = false;
    const timer = setTimeout(
      () => {
        timedOut = true;
        void tree.stop();
      },
      timerMs(timeoutSeconds > 0 ? timeoutSeconds : Infinity),
    );
    signal.addEventListener('abort', tree.stop);
    const code = await tree.ended.finally(() => {
      clearTimeout(timer);
      signal.removeEventListener('abort', tree.stop);
    });
    const undone = restore((await this.#viewer?.controls()) ?? []);
    if (view?.writable.length) this.#sweep.schedule(() => this.#checkPackages(restore));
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
      undone.length > 0 && undoneHint(undone, setup),
      exitCode !== 0 && !wasEnded && this.#failureHint(tree, command, output, view),
    ];
    return { exitCode, timedOut, output, hint: hints.filter(Boolean).join(' ') || undefined };
  }

  /** Until this has been done, the watchdog stands ready to do it. */
  async #checkPackages(restore: ReturnType<typeof watchControls>): Promise<void> {
    const undone = restore((await this.#viewer?.controlsInPackages()) ?? []);
    this.#watchdog?.guard(undefined);
    if (undone.length > 0) this.#setup.warn(undoneHint(undone, this.#setup));
  }

  #launchShell(command: string, view: View | undefined): { tree: ProcessTree; streams: Readable[] } {
    const argv = [this.#program('bash'), '--norc', '-c', command, 'bash'];
    const pipe =
      process.platform === 'win32' ? undefined : openPipe(join(this.#folder.root, 'pipe'), this.#program('mkfifo'));
    const output = pipe?.input ?? 'pipe';
    const tree = this.#launch({ argv, env: this.#env, stdio: ['ignore', output, output] }, view);
    return {
      tree,
      streams: pipe ? [pipe.handOver()] : [tree.child.stdout, tree.child.stderr].flatMap((one) => one ?? []),
    };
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
    await this.#sweep.finishWithSiblings();
    // Through a shell, a missing program is reported in the same way with and without a sandbox.
    const viaShell = [this.#program('bash'), '--norc', '-c', 'exec "$@"', 'bash', ...argv];
    const { child, ended, stop } = this.#launch(
      { argv: viaShell, env: { ...this.#env, ...env }, stdio: ['pipe', 'pipe', 'pipe'] },
      await this.#viewer?.view(false),
    );
    const { stdin, stdout, stderr } = child as ChildProcessWithoutNullStreams;
    const exited = ended.then(
      () => {},
      () => {},
    );
    return { stdin, stdout, stderr, exited, stop };
  }

  #program(name: string): string {
    const path = this.#programs.get(name) ?? trustedProgram(name, this.#setup);
    if (!path) throw new Error(`${name} is not installed`);
    this.#programs.set(name, path);
    return path;
  }

  #launch(launch: Launch, view: View | undefined): ProcessTree {
    const groups = (): number[] => [...this.#running].flatMap(({ child }) => child.pid ?? []);
    const report = (): void => this.#watchdog?.running(groups());
    this.#watchdog?.running([...groups(), 'new']);
    const tree = this.#spawn(launch, view);
    this.#running.add(tree);
    report();
    void tree.ended.catch(() => {}).then(() => this.#running.delete(tree) && report());
    return tree;
  }

  #spawn(launch: Launch, view: View | undefined): ProcessTree {
    const { cwd, shell } = this.#setup;
    const mark = `${this.#folder.root}:${++this.#launched}`;
    if (!view) return inGroup(launch, cwd, mark);
    if (process.platform === 'darwin') {
      const argv = [SEATBELT, '-p', seatbeltProfile(view, this.#folder, shell.network), ...launch.argv];
      // Seatbelt can't put a scratch folder in the home folder's place.
      return inGroup(
        { ...launch, argv, env: { XDG_CACHE_HOME: join(this.#folder.temp, '.cache'), ...launch.env } },
        cwd,
        mark,
      );
    }
    const options = [...bubblewrapOptions(view, this.#folder, shell.network), '--chdir', cwd];
    return inBubblewrap(this.#program('bwrap'), options, { ...launch, env: { ...launch.env, HOME: view.home } });
  }

  async close(): Promise<void> {
    await Promise.all([...this.#running].map((tree) => tree.stop()));
    await this.#sweep.close();
    if (this.#watchdog) await this.#watchdog.finish();
    else rmSync(this.#folder.root, { recursive: true, force: true, maxRetries: 3 });
  }
}
