import type { RunRecord, StepRecord } from '@errand/runner';

export type AgentStatus = 'processing' | 'stalled' | 'permission_requested' | 'finished' | 'errored' | 'stopped';

/** A run, as another agent sees it. */
export interface Agent {
  id: string;
  status: AgentStatus;
  isAlive: boolean;
  /** Whether it runs in this process. */
  isHere: boolean;
  tier: string;
  record: RunRecord;
  /** Its own step. Any others are its children. */
  step: StepRecord;
  requests: StepRecord['approvals'];
}

export function requestsOf({ steps }: RunRecord): StepRecord['approvals'] {
  // A request's id ends in its place among the run's events.
  const place = (request: string): number => Number(request.split('.').at(-1));
  return steps.flatMap(({ approvals }) => approvals).sort((a, b) => place(a.request) - place(b.request));
}

export function agentOf(
  record: RunRecord,
  tier: string,
  isHere: boolean,
  isStalled: (step: StepRecord) => boolean,
): Agent {
  // Between two candidates, the record says that the run has failed.
  const isAlive = isHere || record.status === 'running';
  const requests = requestsOf(record);
  function status(): AgentStatus {
    if (!isAlive)
      return record.status === 'succeeded' ? 'finished' : record.failure?.kind === 'stopped' ? 'stopped' : 'errored';
    if (requests.length > 0) return 'permission_requested';
    const running = record.steps.filter((step) => step.status === 'running');
    return running.length > 0 && running.every(isStalled) ? 'stalled' : 'processing';
  }
  const step = record.steps[0] as StepRecord;
  return { id: record.runId, status: status(), isAlive, isHere, tier, record, step, requests };
}
