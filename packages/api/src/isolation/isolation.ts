import { join, relative } from 'node:path';
import { type Folders, remembered, UsageError } from '@errand/core';
import type { Role } from '@errand/subagents';
import { type PathJudge, pathJudge, setupInCopy, type ToolSetup } from '@errand/tools';
import {
  applyWork,
  type Copy,
  checkoutOf,
  findCommit,
  type Landing,
  openRepository,
  type Tree,
} from '@errand/workspace';
import type { StepRequest } from '../task/request.ts';
import type { Scene } from '../task/scene.ts';
import { type EarlierWork, forkedWork } from './earlier-work.ts';
import { type Preparation, preparationFor } from './preparation.ts';

/** How the steps of one kit are isolated. */
export interface Isolation {
  folders: Folders;
  /** What is copied, and merged into: the user's checkout, or another step's copy. */
  source: Tree;
  /** What becomes of the work once the step has succeeded. */
  ending: 'merge' | 'keep' | 'discard';
  base?: { name: string; commit: string } | undefined;
  /** Narrows which paths may land. They are relative to the tree's root. */
  mayLand?: ((path: string) => boolean) | undefined;
  /** The step's setup, were it to work in the checkout. */
  setup: ToolSetup;
  preparation: Preparation;
  /** The unmerged work of the run that this one forks. */
  forked(): Promise<EarlierWork[]>;
  /** Says which of a tree's files must stay out of a snapshot. */
  secrets(source: Tree): Promise<(path: string) => boolean>;
}

/** Every step can read the repository's objects, so what one may not read stays out of the snapshots of all. */
const setupsOfRun = new WeakMap<Scene['redactor'], ToolSetup[]>();

/** Checks that isolation can be had. */
export async function isolationFor(
  scene: Scene,
  request: StepRequest,
  setup: ToolSetup,
  role: Role | undefined,
): Promise<Isolation> {
  const { session, store, cwd, redactor } = scene;
  const { base: name, noMerge, inherited } = request;
  const repository = await openRepository(cwd, session.env);
  const commit = name === undefined ? undefined : await findCommit(repository, name);
  if (name !== undefined && !commit)
    throw new UsageError(`--base "${name}" is not a commit here. In a shallow clone, fetch it first.`);
  const setups = remembered(setupsOfRun, redactor, () => []);
  setups.push(setup);
  const lands = role?.lands;
  return {
    folders: store.folders,
    source: checkoutOf(repository),
    // A child's work waits for its lead to apply it.
    ending: role?.isolation === 'discard' ? 'discard' : noMerge || name !== undefined || inherited ? 'keep' : 'merge',
    mayLand: lands && ((path) => lands.test(path)),
    base: name !== undefined && commit ? { name, commit } : undefined,
    setup,
    preparation: await preparationFor(scene, setup, repository.root),
    forked: () => forkedWork(session, request),
    async secrets(source) {
      const judges = await Promise.all(setups.map(pathJudge));
      return (path) => judges.some(({ isSecret }) => isSecret(join(repository.root, relative(source.root, path))));
    },
  };
}

export const setupIn = (setup: ToolSetup, { root, repository, borrowed }: Copy): Promise<ToolSetup> =>
  setupInCopy(setup, { root, checkout: repository.root, borrowed });

/** Whether the step may change a path, given from the tree's root. It may not do by a merge what it couldn't in place. */
export async function landingRule({ setup, source, mayLand }: Isolation): Promise<PathJudge['mayChange']> {
  const { mayChange } = await pathJudge(setup);
  return (path) => mayChange(join(source.repository.root, path)) && (mayLand?.(path) ?? true);
}

/** Merges a branch into the source, in turn with all other merges. Resolves to the paths in conflict. */
export async function mergeInto(isolation: Isolation, landing: Landing): Promise<string[]> {
  const { source } = isolation;
  const mayLand = await landingRule(isolation);
  return applyWork(source, landing, {
    isSecret: await isolation.secrets(source),
    mayChange: (path) => mayLand(relative(source.root, path)),
  });
}
