import type { Folders } from '@errand/core';
import type { Redactor } from '@errand/tools';
import type { Approver } from './control/approvals.ts';
import type { RunEvent, RunMode } from './events.ts';
import { LiveRun } from './live-run.ts';
import { Journal } from './records/journal.ts';
import type { RunRecord } from './records/record.ts';
import type { Step } from './step.ts';

export interface Plan {
  mode: RunMode;
  steps: Step[];
  maxParallel: number;
  /** -1 is no limit. */
  timeoutSeconds: number;
  failFast: boolean;
  /** Everything that is stored, shown or sent on passes through it. */
  redactor: Redactor;
  /** What the plan was made from. It is stored, so that a resume can make the plan again. */
  source: unknown;
  resume?: Resume | undefined;
}

export interface Resume {
  runId: string;
  /** With one, that step alone goes on, whether or not it had succeeded. */
  followUp?: { step: string; text: string } | undefined;
}

export interface RunOptions {
  signal?: AbortSignal;
  /** `record` is the run's as it stands, and goes on changing. */
  onEvent?(event: RunEvent, record: RunRecord): void;
  /** Without one, what needs approval is denied. */
  approver?: Approver | undefined;
}

/** Runs a plan to its end, however that comes about, and stores it as it goes. */
export async function runPlan(folders: Folders, plan: Plan, options: RunOptions): Promise<RunRecord> {
  const { mode, redactor, resume } = plan;
  const source = redactor.data(plan.source);
  const journal = resume
    ? await Journal.reopen(folders, resume.runId, source, resume.followUp?.step)
    : await Journal.begin(folders, { mode, steps: redactor.data(plan.steps.map((step) => step.summary)) }, source);
  try {
    return await new LiveRun(folders, plan, journal, options).execute();
  } finally {
    journal.close();
  }
}
