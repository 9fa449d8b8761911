import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { projectRoot, sameName, UsageError } from '@errand/core';
import { BRANCH_PATTERN, type Need, projectId, type Shipper } from '@errand/remote';
import type { Role } from '@errand/subagents';
import type { ToolSetup } from '@errand/tools';
import { holdsSnapshot, openRepository } from '@errand/workspace';
import { isolationFor } from '../isolation/isolation.ts';
import type { StepRequest } from '../task/request.ts';
import type { Scene } from '../task/scene.ts';
import { ownProject, workersProject } from './shipment.ts';

const NO_PROJECT = 'none';

/** The project that a step on a worker works in, if any, and how its files get there and back. */
export async function codeFor(
  scene: Scene,
  request: StepRequest,
  setup: ToolSetup,
  role: Role | undefined,
): Promise<{ project: Need['project']; shipment: Shipper | undefined }> {
  const project = await projectOf(scene, request);
  if (!project && (request.base !== undefined || request.isolated || request.noMerge))
    throw new UsageError('--base, --isolated and --no-merge need the step to be in a git repository.');
  if (!project?.id && request.base !== undefined && !new RegExp(BRANCH_PATTERN).test(request.base))
    throw new UsageError("With --project, --base takes the name of a branch on that project's remote.");
  const base = request.base ?? 'HEAD';
  const isolation = project?.id ? await isolationFor(scene, { ...request, base }, setup, role) : undefined;
  if (
    request.base !== undefined &&
    isolation?.base &&
    (await holdsSnapshot(isolation.source.repository, isolation.base.commit))
  )
    throw new UsageError(
      `--base "${base}" holds a snapshot of uncommitted files, which a worker is never sent. Apply its work, and commit what it needs.`,
    );
  const status = ['status', '--porcelain', '--ignore-submodules'];
  if (request.base === undefined && (await isolation?.source.repository.git(['--no-optional-locks', ...status])))
    scene.session.warn('A worker starts from the last commit, so your uncommitted changes stay behind.');

  const shipment = isolation
    ? ownProject(isolation)
    : project && workersProject(project.name, request.base, scene.store.folders);
  return { project, shipment };
}

async function projectOf({ cwd, session }: Scene, { project }: StepRequest): Promise<Need['project']> {
  if (project !== undefined) return sameName(project, NO_PROJECT) ? undefined : { name: project };
  const root = projectRoot(cwd);
  if (!existsSync(join(root, '.git'))) return undefined;
  const id = projectId(await openRepository(cwd, session.env));
  if (id) return { id, name: basename(root) };
  throw new UsageError(
    'Code reaches a worker through the remote "origin", which this repository lacks. Add it, or use --project none.',
  );
}
