import { errorMessage, UsageError } from '@errand/core';
import {
  exitCodeOf,
  type Failure,
  FailureError,
  MODEL_EXIT,
  type Resume,
  type RunEvent,
  type RunRecord,
} from '@errand/runner';
import type { PreparedRun } from '../task/prepare.ts';

/** Prepares the run on one candidate. */
export type Attempt = (resume: Resume | undefined) => Promise<PreparedRun>;

export interface Watcher {
  signal: AbortSignal;
  onEvent(event: RunEvent, record: RunRecord): void;
  /** A candidate was passed over, for this reason. */
  onPass(reason: string): void;
}

function failedToLaunch({ steps: [step], failure }: RunRecord): boolean {
  return step?.turns === 0 && failure !== null && (failure.kind === 'setup' || exitCodeOf(failure) === MODEL_EXIT);
}

/**
 * Runs the first candidate that gets a reply. The later ones resume the same run, so the caller has its id at once and
 * keeps it. Throws if none could even start.
 */
export async function runFirstThatAnswers(attempts: readonly Attempt[], watcher: Watcher): Promise<void> {
  const queue = attempts.map((attempt) => ({ attempt, isPatient: false }));
  const refusals = new Set<string>();
  let resume: Resume | undefined;
  for (let next = queue.shift(); next && !watcher.signal.aborted; next = queue.shift()) {
    const { attempt, isPatient } = next;
    const prepared = await attempt(resume).catch((error: unknown) => {
      if (!(error instanceof UsageError)) throw error;
      refusals.add(error.message);
      watcher.onPass(error.message);
    });
    if (!prepared) continue;
    const cut = new AbortController();
    const moveOn = (failure: Failure): void => {
      cut.abort(new FailureError(failure));
      // Its fault may pass, so it gets its retries after all, should the others fail too.
      queue.push({ attempt, isPatient: true });
    };
    const record = await prepared.run({
      signal: AbortSignal.any([watcher.signal, cut.signal]),
      approver: 'park',
      onEvent(event, record) {
        watcher.onEvent(event, record);
        const [step] = record.steps;
        // A load balancer, whose members have other names, is left to its own failover.
        const isFirstFault = event.type === 'retry' && step?.turns === 0 && event.backend.profile === step.profile;
        if (isFirstFault && !isPatient && queue.length > 0 && !cut.signal.aborted) moveOn(event.failure);
      },
    });
    if (!failedToLaunch(record)) return;
    watcher.onPass(record.failure?.message ?? '');
    resume = { runId: record.runId };
  }
  if (!resume) throw new UsageError([...refusals].join('\n') || errorMessage(watcher.signal.reason));
}
