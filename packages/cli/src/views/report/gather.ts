import { type RunRecord, runLog, runStatus, type Session, type StepRecord } from '@errand/api';
import { passageOf } from '../events.ts';
import { inTreeOrder } from '../step-tree.ts';
import { type Changes, changesOf } from './changes.ts';
import { type Passage, Transcript } from './excerpt.ts';
import { type Span, Timeline } from './timeline.ts';

/** How much a format can hold. All but `steps` are in characters. */
export interface Room {
  steps: number;
  result: number;
  transcripts: number;
  diff: number;
}

export interface Incident {
  step: string;
  type: 'retry' | 'failover';
  at: number;
  text: string;
}

export interface ShownStep {
  step: StepRecord;
  depth: number;
  spans: Span[];
  incidents: Incident[];
  passages: Passage[];
}

export interface Report {
  record: RunRecord;
  /** In milliseconds, as are `resumes`. */
  length: number;
  resumes: number[];
  steps: ShownStep[];
  incidentCounts: Record<Incident['type'], number>;
  changes: Changes;
}

const INCIDENTS_PER_STEP = 50;
const URGENCY: readonly StepRecord['status'][] = ['failed', 'partial', 'interrupted', 'running', 'succeeded'];

/** Those that went wrong, then those that used most, in the run's order. */
function mostTelling(steps: readonly StepRecord[], most: number): StepRecord[] {
  const rank = ({ status }: StepRecord): number =>
    URGENCY.includes(status) ? URGENCY.indexOf(status) : URGENCY.length;
  const tokens = ({ usage }: StepRecord): number => usage.inputTokens + usage.outputTokens;
  const chosen = new Set(steps.toSorted((a, b) => rank(a) - rank(b) || tokens(b) - tokens(a)).slice(0, most));
  return steps.filter((step) => chosen.has(step));
}

export async function gather(session: Session, id: string, room: Room): Promise<Report> {
  const record = await runStatus(session, id);
  const chosen = mostTelling(record.steps, room.steps);
  const kept = new Map(
    chosen.map(({ id }) => [
      id,
      { transcript: new Transcript(room.transcripts / chosen.length), incidents: [] as Incident[] },
    ]),
  );
  const timeline = new Timeline(record);
  const incidentCounts = { retry: 0, failover: 0 };
  for await (const event of runLog(session, record.runId)) {
    timeline.apply(event);
    const isIncident = event.type === 'retry' || event.type === 'failover';
    if (isIncident) incidentCounts[event.type]++;
    const own = 'agent' in event && kept.get(event.step);
    const passage = own && passageOf(event);
    if (!own || !passage) continue;
    const kind = event.type === 'tool_end' && event.message.isError ? 'error' : event.type;
    own.transcript.add({ kind, ...passage });
    if (isIncident && own.incidents.length < INCIDENTS_PER_STEP)
      own.incidents.push({ step: event.step, type: event.type, at: Date.parse(event.at), text: passage.head });
  }
  timeline.close(record);
  const steps = inTreeOrder(chosen).map(({ step, depth }) => ({
    step,
    depth,
    spans: timeline.spans(step.id),
    incidents: (kept.get(step.id)?.incidents ?? []).map((one) => ({ ...one, at: timeline.offset(one.at) })),
    passages: kept.get(step.id)?.transcript.passages ?? [],
  }));
  const changes = await changesOf(session, record.runId, room.diff);
  return { record, length: timeline.length, resumes: timeline.resumes, steps, incidentCounts, changes };
}
