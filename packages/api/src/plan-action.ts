import { UsageError, withoutUndefined } from '@errand/core';
import type { RunRecord } from '@errand/runner';
import { schemas } from './library/schemas.ts';
import type { Order } from './order.ts';
import type { LoadedPlan } from './plan/load.ts';
import { runStatus } from './runs.ts';
import type { Session } from './session.ts';
import type { TaskRequest } from './task/new-spec.ts';
import { resumption } from './task/resume.ts';

/** Does what a plan asks that names a stored run in place of steps. */
export async function actOnRun(
  session: Session,
  { name, isTrusted, value }: LoadedPlan,
  { cwd: _cwd, projectRef: _projectRef, ...flags }: TaskRequest,
): Promise<Order | RunRecord> {
  const { action, runId, followUp: message, agent: step } = value;
  if (runId === undefined) throw new UsageError(`The action "${action}" needs a "runId". /run list shows them.`);
  if (action === 'status') return runStatus(session, runId);
  // The run keeps all that it was allowed, and a stranger's message would direct it.
  if (!isTrusted)
    throw new UsageError(
      `${name} comes from this project, so it can't resume one of your runs. Use /run resume, or review it with /trust ${name}`,
    );
  const given = withoutUndefined(flags);
  const unfit = Object.keys(given).find((key) => !(key in schemas.resume.properties));
  if (unfit) throw new UsageError(`${name} resumes a run, so it takes only the options of /run resume, not ${unfit}.`);
  return resumption(session, runId, { ...given, message, step });
}
