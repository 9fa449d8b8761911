import { errorCode, errorMessage } from '@errand/core';
import { type Failure, type Merge, note, type StepContext } from '@errand/runner';
import type { EarlierWork } from './earlier-work.ts';
import type { Isolation } from './isolation.ts';

const MOST_NAMED = 10;

export const named = (paths: readonly string[]): string =>
  paths.slice(0, MOST_NAMED).join(', ') + (paths.length > MOST_NAMED ? ` and ${paths.length - MOST_NAMED} more` : '');

const ENDINGS: Readonly<Record<Isolation['ending'], string>> = {
  merge: 'When you succeed, your changes are merged back, committed or not.',
  keep: 'Your changes are kept on a branch, committed or not.',
  discard: 'It is thrown away afterwards, with any changes.',
};

/** What the agent is told of a new copy. */
export function briefing({ ending, base }: Isolation, { commit, round }: Merge, prepared: string): string {
  return [
    `You are in a ${round > 1 ? 'new ' : ''}private copy of the repository, at commit ${commit}${base ? '' : ', which includes any uncommitted changes'}.`,
    `You may commit. ${ENDINGS[ending]}`,
    prepared,
  ]
    .join(' ')
    .trimEnd();
}

export const NO_IGNORED_FILES: string = 'Files that git ignores were not copied.';
export const WORK_PRUNED: string = 'The changes that you made in the copy before this one are gone.';

/** Tells the agent and the user, so that neither takes the step to have judged that work. */
export function tellOfMissing({ whose, merge }: EarlierWork, { emit }: StepContext): void {
  const where = merge.status === 'dropped' ? 'were pruned' : 'were never merged';
  const message = `The changes of ${whose} ${where}, and are not in this working tree.`;
  emit(note(message));
  emit({ type: 'warning', message });
}

export function isolationFailure(error: unknown, runId: string, whereabouts: string): Failure {
  if (errorCode(error) === 'ENOSPC')
    return { kind: 'storage', message: `The disk is full. Free some space, then /run resume ${runId}.${whereabouts}` };
  const cause = errorMessage(error).replace(/\.$/, '');
  return {
    kind: 'setup',
    message: `Isolation failed: ${cause}. Once that is mended, /run resume ${runId}.${whereabouts}`,
  };
}

export function conflictFailure(runId: string, step: string, branch: string, conflicts: readonly string[]): Failure {
  return {
    kind: 'conflict',
    message: `The work conflicts with the working tree in ${named(conflicts)}, so nothing was merged. It is on ${branch}. See it with /run diff ${runId} --step ${step}, and once the conflict is gone, use /run apply. If you settle it by hand, add --settled.`,
  };
}

export function withheldFailure(runId: string, step: string, { branch, withheld }: Merge): Failure {
  return {
    kind: 'conflict',
    message: `The step may not change ${named(withheld)}, so nothing was merged. Its work is on ${branch}. To merge the rest: /run apply ${runId} --step ${step}`,
  };
}
