import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { UsageError, without } from '@errand/core';
import { findRunId, findStep, type Resume, type RunRecord, readRecord, stillRunning } from '@errand/runner';
import { realPathOf } from '../real-paths.ts';
import { withoutQueuePassword } from '../remote/queue-url.ts';
import type { Session } from '../session.ts';
import { checkFlags, type RunFlags } from './request.ts';
import type { RunSpec } from './spec.ts';
import { storedSpec } from './stored-spec.ts';

export interface ResumeRequest
  extends Pick<
    RunFlags,
    | 'maxTurns'
    | 'maxTokens'
    | 'maxCost'
    | 'timeout'
    | 'profile'
    | 'model'
    | 'concurrency'
    | 'failFast'
    | 'permissions'
    | 'allow'
    | 'deny'
    | 'network'
    | 'env'
    | 'noSandbox'
    | 'checkTimeout'
    | 'team'
    | 'queue'
    | 'orchestration'
  > {
  /** A follow-up for one step. */
  message?: string | undefined;
  /** That step's id, tracking name or agent. */
  step?: string | undefined;
}

/** What to run a stored run again from, or its record when it has nothing left to do. */
export async function resumption(
  session: Session,
  typed: string,
  request: ResumeRequest,
): Promise<{ spec: RunSpec; resume: Resume } | RunRecord> {
  const { folders } = session.store;
  const { message: text, step, ...overrides } = withoutQueuePassword(session, request);
  checkFlags(overrides);
  const runId = await findRunId(folders, typed);
  const record = await readRecord(folders, runId);
  if (record.status === 'running') throw stillRunning(runId);
  if (text?.trim() === '')
    throw new UsageError('The message is empty. Say in quotes what the agent is to do next, or leave it out.');
  if (text === undefined && step !== undefined)
    throw new UsageError('--step chooses who gets a message. Add the message, or leave it out to resume every step.');
  if (text === undefined && record.status === 'succeeded') return record;

  const target =
    text === undefined
      ? undefined
      : findStep(
          record,
          step,
          record.steps.filter(({ startedAt, parent }) => startedAt && parent === undefined),
        );
  if (target && !target.startedAt)
    throw new UsageError(
      `The step "${target.id}" never started, so it has no conversation. Resume the run without a message.`,
    );
  if (target?.parent !== undefined)
    throw new UsageError(
      `The step "${target.id}" works for the step "${target.parent}". Follow that one up, or use --fork ${runId} --step ${target.id}.`,
    );
  const stored = storedSpec(folders, runId);
  const folder = resolve(stored.from, stored.flags.cwd ?? '.');
  if (!existsSync(folder))
    throw new UsageError(
      `The run ${runId} worked in ${folder}, which is gone. Put that folder back, or go on elsewhere with /task AGENT GOAL --fork ${runId}`,
    );

  // A limit given now replaces the plan's too, or it could never be raised.
  const replaced = (['maxTurns', 'maxTokens', 'maxCost', 'timeout'] as const).filter(
    (key) => overrides[key] !== undefined,
  );
  const added = Object.fromEntries(
    (['allow', 'deny', 'env'] as const).map((key) => [key, [...(stored.flags[key] ?? []), ...(overrides[key] ?? [])]]),
  );
  const kept = without(stored.flags, ['record', ...(overrides.profile === undefined ? [] : ['model'])]);
  const spec: RunSpec = {
    ...stored,
    // A link may have taken the folder's place, and the sandbox hides files by their real paths.
    from: realPathOf(stored.from),
    flags: { ...kept, ...overrides, ...added, caps: kept.caps?.filter((key) => !replaced.some((one) => one === key)) },
    shared: stored.shared && without(stored.shared, replaced),
    steps: stored.steps.map((planned) => (planned.own ? { ...planned, own: without(planned.own, replaced) } : planned)),
  };
  return { spec, resume: { runId, followUp: target && text !== undefined ? { step: target.id, text } : undefined } };
}
