import { type ToolSetup, Unavailable } from '../setup.ts';
import type { Commands } from './commands.ts';
import { findObstacle } from './probe.ts';
import type { Sandbox } from './sandbox.ts';

/** All but the probe is loaded when the first command runs. */
export function openSandbox(setup: ToolSetup): Sandbox {
  let probed: Promise<string | undefined> | undefined;
  let loaded: Promise<Commands> | undefined;
  const obstacle = (): Promise<string | undefined> => (probed ??= findObstacle(setup));
  async function commands(): Promise<Commands> {
    const reason = await obstacle();
    if (reason) throw new Unavailable(reason);
    loaded ??= import('./commands.ts').then(({ Commands }) => new Commands(setup));
    return loaded;
  }
  return {
    obstacle,
    async run(command, options) {
      const ready = await commands();
      const run = (): ReturnType<Sandbox['run']> => ready.run(command, options);
      return setup.tree?.duringCommand(run) ?? run();
    },
    start: async (argv, options) => (await commands()).start(argv, options),
    close: async () => (await loaded?.catch(() => undefined))?.close(),
  };
}
