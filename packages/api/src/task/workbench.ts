import type { Entry, ResolvedProfile } from '@errand/core';
import type { Failure } from '@errand/runner';
import type { Subagent } from '@errand/subagents';
import { openSandbox, type Sandbox, type ToolSetup, type TreeStep } from '@errand/tools';
import type { Copy } from '@errand/workspace';
import { type Access, accessOf } from './access.ts';
import { type Equipment, equip } from './equip.ts';
import { checkPlanPaths } from './plan-paths.ts';
import type { StepRequest } from './request.ts';
import { type Scene, setupOf } from './scene.ts';

/** Where a step works. */
export interface Workplace {
  cwd: string;
  /** The private copy that `cwd` is in. */
  copy?: Copy | undefined;
  /** Resolves once the copy has its files. Until then nothing may look at it. */
  filled?: Promise<void> | undefined;
  /** Stops the filling, if it is still under way, for a step that has failed. */
  abandon?(failure: Failure): void;
  /** Whether `cwd` goes when the step ends, so that there is nothing to undo. */
  isThrowaway?: boolean;
  tree?: TreeStep | undefined;
  /** For its commands. */
  variables?: Record<string, string>;
}

/** One step's tools, with the sandbox and the servers behind them. */
export interface Workbench extends Equipment {
  access: Access;
  setup: ToolSetup;
  sandbox: Sandbox;
}

export async function openWorkbench(
  scene: Scene,
  request: StepRequest,
  agent: Entry<Subagent>,
  profile: ResolvedProfile,
  { copy, tree, variables }: Workplace,
): Promise<Workbench> {
  const { cwd, inForce } = scene;
  const access = await accessOf(request, cwd, agent, profile, inForce);
  const inPlace: ToolSetup = { ...setupOf(scene, access), shell: { ...access.shell, variables }, tree };
  if (!copy) await checkPlanPaths(request, inPlace);
  const setup = copy ? await (await import('../isolation/isolation.ts')).setupIn(inPlace, copy) : inPlace;
  const sandbox = openSandbox(setup);
  const equipment = await equip(access, setup, sandbox, inForce);
  return { ...equipment, access, setup, sandbox, close: () => equipment.close().finally(() => sandbox.close()) };
}
