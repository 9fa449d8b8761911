import { remembered, UsageError } from '@errand/core';
import { type Merge, readRecord, type StepRecord } from '@errand/runner';
import type { Session } from '../session.ts';
import type { RunSpec } from '../task/spec.ts';
import { forkedStep } from '../task/steps.ts';
import { storedSpec } from '../task/stored-spec.ts';
import { ancestorsOf } from './starting-point.ts';
import { awaitsMerge, withLaterMerges } from './stored-work.ts';

/** What an isolated step did, that a later one goes on from. */
export interface EarlierWork {
  /** The step, as a message names it. */
  whose: string;
  merge: Merge;
}

type Fork = Pick<RunSpec['flags'], 'fork' | 'step'>;

/** Each step of a batch asks. */
const known = new WeakMap<Fork, Promise<EarlierWork[]>>();

/** The work behind a forked conversation that is not in the checkout, oldest first. */
export function forkedWork(session: Session, request: Fork): Promise<EarlierWork[]> {
  return remembered(known, request, () => findWork(session, request));
}

async function findWork(session: Session, { fork, step }: Fork): Promise<EarlierWork[]> {
  if (fork === undefined) return [];
  const { folders } = session.store;
  // A run that has been pruned since had no unmerged work.
  const stored = await readRecord(folders, fork).catch((error: unknown) => {
    if (!(error instanceof UsageError)) throw error;
  });
  if (!stored) return [];
  const record = await withLaterMerges(session, stored);
  const byId = new Map(record.steps.map((one) => [one.id, one]));
  const earlier = { record: (id: string): StepRecord => byId.get(id) as StepRecord };
  const own = ancestorsOf({ needs: [forkedStep(record, step).id] }, { earlier }).flatMap(({ id, merge }) =>
    merge && (merge.status === 'dropped' || awaitsMerge(merge)) ? { whose: `the step "${id}" of ${fork}`, merge } : [],
  );
  return [...(await findWork(session, storedSpec(folders, fork).flags)), ...own];
}
