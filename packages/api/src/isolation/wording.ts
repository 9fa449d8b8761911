import { errorCode, errorMessage } from '@errand/core';
import type { Failure, Merge } from '@errand/runner';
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

export const WORK_PRUNED: string = 'The changes that you made in the copy before this one are gone.';

export function isolationFailure(error: unknown, runId: string, whereabouts: string): Failure {
  if (errorCode(error) === 'ENOSPC')
    return { kind: 'storage', message: `The disk is full. Free some space, then /run resume ${runId}.${whereabouts}` };
  return { kind: 'setup', message: `Isolation failed: ${errorMessage(error).replace(/\.$/, '')}.${whereabouts}` };
}

export function conflictFailure(runId: string, step: string, branch: string, conflicts: readonly string[]): Failure {
  return {
    kind: 'conflict',
    message: `The work conflicts with the working tree in ${named(conflicts)}, so nothing was merged. It is on ${branch}. See it with /run diff ${runId} --step ${step}, and once the conflict is gone, use /run apply.`,
  };
}

export function withheldFailure(runId: string, step: string, { branch, withheld }: Merge): Failure {
  return {
    kind: 'conflict',
    message: `The step may not change ${named(withheld)}, so nothing was merged. Its work is on ${branch}. To merge the rest: /run apply ${runId} --step ${step}`,
  };
}
