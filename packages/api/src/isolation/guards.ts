import { existsSync } from 'node:fs';
import { buildPolicy, type PathJudge, pathJudge } from '@errand/tools';
import { type Session, userSettings } from '../session.ts';
import { scenes } from '../task/scene.ts';

/** What guards a merge that the user asks for: no secret is stored, and the settings' deny rules hold as they are now. */
export async function guardsOf(session: Session, root: string, stepFolder: string): Promise<PathJudge> {
  const scene = await scenes(
    session,
    await userSettings(session),
    undefined,
  )(existsSync(stepFolder) ? stepFolder : root);
  const { store, inForce, redactor, keyFiles } = scene;
  const narrowing = [...inForce.granted, ...inForce.narrowing].map((said) => ({
    ...said,
    baseFolder: said.baseFolder ?? scene.cwd,
    mode: undefined,
  }));
  return pathJudge({
    cwd: root,
    env: session.env,
    warn: session.warn,
    folders: store.folders,
    // What the step itself was allowed was settled when its work was saved.
    policy: await buildPolicy({
      cwd: root,
      granted: [{ source: '/run apply', mode: 'full' }],
      narrowing,
      toolLimits: [],
    }),
    shell: { confined: true, network: false, passEnv: [] },
    services: inForce.services,
    redactor,
    keyFiles,
  });
}
