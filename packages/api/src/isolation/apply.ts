import { UsageError } from '@errand/core';
import { type Failure, findStep } from '@errand/runner';
import { applyWork, checkoutOf } from '@errand/workspace';
import type { Session } from '../session.ts';
import { withEndedRun } from '../undo/ended-run.ts';
import { guardsOf } from './guards.ts';
import { awaitsMerge, isolatedSteps, repositories, withLaterMerges, workElsewhere } from './stored-work.ts';
import { conflictFailure, named } from './wording.ts';

export interface Applied {
  runId: string;
  /** The ids of the steps whose work was merged. */
  applied: string[];
  notes: string[];
  failure: Failure | null;
}

/** Merges the work that a run left on branches. Where several steps left some, that of the unfinished must be asked for. */
export function applyRun(session: Session, id: string, step?: string, isSettled = false): Promise<Applied> {
  const { folders } = session.store;
  return withEndedRun(folders, id, async (stored) => {
    const record = await withLaterMerges(session, stored);
    const { runId } = record;
    const steps = step === undefined ? record.steps : [findStep(record, step)];
    const isolated = isolatedSteps(steps);
    const elsewhere = await workElsewhere(folders, runId, steps);
    if (isolated.length === 0 && elsewhere.length > 0) throw new UsageError(elsewhere.join('\n'));
    if (isolated.length === 0)
      throw new UsageError(
        'There is no branch to apply, since only an isolated step has one. /run diff shows the changes.',
      );
    const due = isolated.filter(({ merge }) => awaitsMerge(merge));
    const dropped = isolated.find(({ merge }) => merge.status === 'dropped');
    if (dropped && due.length === 0) throw new UsageError(`The work of the step "${dropped.id}" has been pruned.`);
    if (isSettled && due.length > 1)
      throw new UsageError(`Say whose conflicts are settled, with --step: ${named(due.map((one) => one.id))}`);

    const result: Applied = { runId, applied: [], notes: elsewhere, failure: null };
    const repositoryOf = repositories(session);
    for (const { id: stepId, merge, cwd } of due) {
      if (merge.status === 'working') {
        const advice = `The step "${stepId}" was cut off before its work was saved. /run resume ${runId} goes on with it, and /run diff shows it.`;
        if (due.length === 1) throw new UsageError(advice);
        result.notes.push(advice);
      } else if (!merge.isFinished && isolated.length > 1) {
        result.notes.push(`The step "${stepId}" didn't succeed. To merge its work all the same, add --step ${stepId}`);
      } else {
        const tree = checkoutOf(await repositoryOf(merge));
        const conflicts = await applyWork(tree, merge, { ...(await guardsOf(session, tree.root, cwd)), isSettled });
        if (conflicts.length > 0)
          return { ...result, failure: conflictFailure(runId, stepId, merge.branch, conflicts) };
        result.applied.push(stepId);
        if (merge.withheld.length > 0)
          result.notes.push(`Left on ${merge.branch}, since the step may not change them: ${named(merge.withheld)}`);
      }
    }
    return result;
  });
}
