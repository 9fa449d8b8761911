import { acpExecutor } from '@errand/acp';
import type { ResolvedProfile } from '@errand/core';
import type { Engine } from '../task/engine.ts';
import type { Scene } from '../task/scene.ts';
import { guardOf } from './guard.ts';
import { emptyFolder, programOf } from './program.ts';
import { refuseUnenforceable } from './refusals.ts';

/** The agent tells its model the session's folder, which is not where the tools work. */
const ELSEWHERE =
  'Ignore the working directory and the git status that your environment names. Your tools work in the project itself, so give them relative paths.';

/** What takes the place of errand's own loop for an `acp` profile. */
export async function acpEngine({ session, cwd, redactor }: Scene, profile: ResolvedProfile): Promise<Engine> {
  const program = await programOf(profile.members[0], { env: session.env, cwd }, redactor);
  const { lending } = program;
  return {
    hasOwnTools: !lending,
    canStartEarly: false,
    check: (demands) => refuseUnenforceable(program, demands),
    executor({ system, toolbox, loopThreshold }, { bench, schema }) {
      if (lending) {
        const tools = { type: 'lent', toolbox, meta: lending.meta(`${system}\n\n${ELSEWHERE}`) } as const;
        return acpExecutor({ ...program, system, tools, loopThreshold, cwd: emptyFolder(session) });
      }
      const { shell, tree, env } = bench.setup;
      const passed = Object.entries(env).filter(([name]) => shell.passEnv.includes(name));
      const ask =
        schema &&
        `Your last message must be nothing but JSON that fits this JSON Schema: ${JSON.stringify(schema.source)}`;
      const executor = acpExecutor({
        ...program,
        start: () => program.start({ ...(Object.fromEntries(passed) as Record<string, string>), ...shell.variables }),
        cwd: bench.setup.cwd,
        system: [system, ask].filter(Boolean).join('\n\n'),
        tools: { type: 'own', guard: (context) => guardOf(bench, context) },
        // Its reports may leave out what tells one call from the next.
        loopThreshold: loopThreshold ?? -1,
      });
      return tree ? (...args) => tree.duringCommand(() => executor(...args)) : executor;
    },
  };
}
