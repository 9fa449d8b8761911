import type { RunEvent, RunRecord } from '@errand/api';

/** Times are milliseconds of the run's own time, which leaves out the waits before resumes. */
export interface Span {
  from: number;
  to: number;
}

/** When each step ran: one span for each attempt. */
export class Timeline {
  readonly #start: number;
  readonly #spans = new Map<string, Span[]>();
  /** From the last thing done to each resume. */
  readonly #pauses: Span[] = [];
  readonly #resumes: number[] = [];
  #end: number;

  constructor({ startedAt }: RunRecord) {
    this.#start = Date.parse(startedAt);
    this.#end = this.#start;
  }

  apply(event: RunEvent): void {
    // /run apply logs these, at any time after the run.
    if (event.type === 'isolation') return;
    const at = Date.parse(event.at);
    this.#end = Math.max(this.#end, at);
    if (event.type === 'run_resume') this.#resumes.push(at);
    if (!('agent' in event)) return;
    const spans = this.#spans.get(event.step) ?? [];
    this.#spans.set(event.step, spans);
    if (event.type === 'step_start') spans.push({ from: at, to: at });
    // These can be logged long after the attempt was over.
    const isLate =
      ['step_queued', 'inbox'].includes(event.type) ||
      (event.type === 'step_end' && (event.status === 'skipped' || event.failure?.kind === 'died'));
    const last = spans.at(-1);
    if (last && !isLate) last.to = at;
  }

  /** To be called after the last event. What is still running reaches to now. */
  close({ status, steps }: RunRecord): void {
    if (status === 'running') this.#end = Date.now();
    for (const step of steps) {
      const last = this.#spans.get(step.id)?.at(-1);
      if (last && step.status === 'running') last.to = this.#end;
    }
    const ends = [...this.#spans.values()].flat().map(({ to }) => to);
    for (const to of this.#resumes) {
      const earliest = this.#pauses.at(-1)?.to ?? this.#start;
      this.#pauses.push({ from: ends.reduce((last, end) => (end <= to && end > last ? end : last), earliest), to });
    }
  }

  offset(at: number): number {
    return this.#pauses.reduce((time, { from, to }) => time - Math.max(0, Math.min(at, to) - from), at - this.#start);
  }

  get length(): number {
    return this.offset(this.#end);
  }

  get resumes(): number[] {
    return this.#resumes.map((at) => this.offset(at));
  }

  spans(step: string): Span[] {
    return (this.#spans.get(step) ?? []).map(({ from, to }) => ({ from: this.offset(from), to: this.offset(to) }));
  }
}
