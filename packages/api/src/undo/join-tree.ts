import { type Executor, runFolder, type StepSummary } from '@errand/runner';
import type { TreeStep } from '@errand/tools';
import type { Scene } from '../task/scene.ts';

/** For a step that works in the caller's own files. */
export function joinTree(
  { tree, store }: Scene,
  { id }: StepSummary,
  { runId, history }: Parameters<Executor>[2],
): TreeStep {
  const start = history.find(({ type }) => type === 'step_start');
  return tree.join(runFolder(store.folders, runId), id, start && Date.parse(start.at));
}
