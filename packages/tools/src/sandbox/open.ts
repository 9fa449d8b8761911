import { hiddenListOf } from '../secrets/hidden.ts';
import { type ToolSetup, Unavailable } from '../setup.ts';
import type { Commands } from './commands.ts';
import { idleFor } from './idle.ts';
import { findObstacle } from './probe.ts';
import type { Sandbox } from './sandbox.ts';
import type { Viewer } from './view.ts';

/** A step that has lasted this long, and then been idle for that, is waiting for a model, which will take longer still. */
const [AFTER_MS, IDLE_MS] = [20, 5];

/** One step at a time gets ready beforehand, and others in the same tree gain by it. A wide batch doesn't read every copy. */
let preparing: NodeJS.Timeout | undefined;

/** All but the probe is loaded when the first command runs, or in idle time before that. */
export function openSandbox(setup: ToolSetup): Sandbox {
  let probed: Promise<string | undefined> | undefined;
  let loaded: Promise<Commands> | undefined;
  let viewing: Promise<Viewer> | undefined;
  let timer: NodeJS.Timeout | undefined;
  let unneeded: AbortController | undefined;
  const viewer = (): Promise<Viewer> => (viewing ??= import('./view.ts').then(({ Viewer }) => new Viewer(setup)));
  const stopPreparing = (): void => {
    if (timer === undefined) return;
    clearTimeout(timer);
    unneeded?.abort();
    if (preparing === timer) preparing = undefined;
  };
  async function prepare(): Promise<void> {
    unneeded = new AbortController();
    await idleFor(IDLE_MS, unneeded.signal);
    await Promise.all([import('./commands.ts'), hiddenListOf(setup).prepareForChanges()]);
    unneeded.signal.throwIfAborted();
    await (await viewer()).prepare(unneeded.signal);
  }
  const obstacle = (): Promise<string | undefined> => (probed ??= findObstacle(setup));
  async function commands(): Promise<Commands> {
    stopPreparing();
    const reason = await obstacle();
    if (reason) throw new Unavailable(reason);
    loaded ??= import('./commands.ts').then(
      async ({ Commands }) => new Commands(setup, setup.shell.confined ? await viewer() : undefined),
    );
    return loaded;
  }
  return {
    obstacle,
    expectCommands() {
      if (preparing || !setup.shell.confined) return;
      // The first command meets any error again.
      timer = setTimeout(() => void prepare().catch(() => {}), AFTER_MS).unref();
      preparing = timer;
    },
    async run(command, options) {
      const ready = await commands();
      const run = (): ReturnType<Sandbox['run']> => ready.run(command, options);
      return setup.tree?.duringCommand(run) ?? run();
    },
    start: async (argv, options) => (await commands()).start(argv, options),
    async close() {
      stopPreparing();
      try {
        await (await loaded?.catch(() => undefined))?.close();
      } finally {
        (await viewing?.catch(() => undefined))?.close();
        viewing = undefined;
      }
    },
  };
}
