import { relative } from 'node:path';
import { isInside, UsageError } from '@errand/core';
import { runFolder } from '@errand/runner';
import { loggedChanges, undoFolder } from '@errand/tools';
import type { Session } from '../session.ts';
import { withEndedRun } from './ended-run.ts';
import { netChanges } from './net-changes.ts';
import { type Restoration, restore } from './restore.ts';
import { unrecordedNotes } from './unrecorded.ts';

export interface Undone extends Restoration {
  runId: string;
  /** What the run may have changed that an undo doesn't reach. */
  notes: string[];
}

/** Takes back what a run's file tools changed in place. */
export function undoRun({ cwd, store: { folders } }: Session, id: string): Promise<Undone> {
  return withEndedRun(folders, id, async ({ runId, status, steps }) => {
    const started = steps.filter(({ startedAt }) => startedAt);
    if (started.length > 0 && started.every(({ merge }) => merge))
      throw new UsageError(
        `The run ${runId} was isolated, so there is nothing that undo restores. To take merged work back, run this at the top of the repository: errand /run diff ${runId} | git apply -R`,
      );
    const saved = undoFolder(runFolder(folders, runId));
    const workplaces = new Set(steps.map((step) => step.cwd));
    const { restored, left } = restore(saved, netChanges(loggedChanges(saved), true), workplaces);
    const inPlace = new Set(steps.filter(({ merge }) => !merge).map((step) => step.id));
    const nameOf = (path: string): string => (isInside(cwd, path) && relative(cwd, path)) || path;
    const notes = unrecordedNotes(folders, runId, inPlace);
    if (inPlace.size < steps.length) notes.push('What isolated steps did is not undone. /run diff shows it.');
    if (status !== 'succeeded' && restored.length > 0)
      notes.push("A resume won't make these changes again. To have them, start the task afresh.");
    return {
      runId,
      restored: restored.map(nameOf),
      left: left.map(({ path, reason }) => ({ path: nameOf(path), reason })),
      notes,
    };
  });
}
