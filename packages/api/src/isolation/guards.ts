import { existsSync } from 'node:fs';
import { buildPolicy, type PathJudge, pathJudge } from '@errand/tools';
import { type Session, userSettings } from '../session.ts';
import { scenes, setupOf } from '../task/scene.ts';

/** What guards a merge that the user asks for: no secret is stored, and the settings' deny rules hold as they are now. */
export async function guardsOf(session: Session, root: string, stepFolder: string): Promise<PathJudge> {
  const scene = await scenes(
    session,
    await userSettings(session),
    undefined,
  )(existsSync(stepFolder) ? stepFolder : root);
  const { inForce } = scene;
  const narrowing = [...inForce.granted, ...inForce.narrowing].map((said) => ({
    ...said,
    baseFolder: said.baseFolder ?? scene.cwd,
    mode: undefined,
  }));
  // What the step itself was allowed was settled when its work was saved.
  const policy = await buildPolicy({
    cwd: root,
    granted: [{ source: '/run apply', mode: 'full' }],
    narrowing,
    toolLimits: [],
  });
  return pathJudge({
    ...setupOf(scene, { policy, shell: { confined: true, network: false, passEnv: [] } }),
    cwd: root,
  });
}
