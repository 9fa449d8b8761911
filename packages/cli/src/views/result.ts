import type { RunRecord, StepRecord } from '@errand/api';
import { inertJson } from '../terminal/inert.ts';
import type { Output } from '../terminal/output.ts';

/** Checked data stands alone, even when --fail-on rejects it. What a failed agent said along the way is no result. */
function resultOf({ hasSchema, status, output, data, failure }: StepRecord): string {
  const isDone = status === 'succeeded' || failure?.kind === 'fail_on' || failure?.kind === 'conflict';
  if (hasSchema) return isDone ? inertJson(data) : '';
  return isDone || status === 'partial' ? output : '';
}

/** What a run prints: a follow-up's answer, or the result of each step that no other went on from, under its id if several. */
export function resultText({ steps, followUp }: RunRecord): string {
  const ran = steps.filter(({ status, parent }) => status !== 'skipped' && status !== 'queued' && parent === undefined);
  const consumed = new Set(ran.flatMap(({ needs }) => needs));
  const finals = ran.filter(({ id }) => (followUp === undefined ? !consumed.has(id) : id === followUp));
  if (finals.length === 1) return finals.map(resultOf).join('');
  return finals
    .map((step) =>
      `## ${step.id} (${step.agent}${step.status === 'succeeded' ? '' : `, ${step.status}`})\n\n${resultOf(step)}`.trimEnd(),
    )
    .join('\n\n');
}

/** Prints a row for each item of a batch, in the order of the list, as soon as all before it have theirs. */
export class BatchRows {
  readonly #output: Output;
  #printed = 0;

  constructor(output: Output) {
    this.#output = output;
  }

  async print({ steps, status: runStatus }: RunRecord): Promise<void> {
    let written: Promise<void> | undefined;
    for (let step = steps[this.#printed]; step && step.parent === undefined; step = steps[++this.#printed]) {
      const { id, item, status, output, data, failure } = step;
      if (runStatus === 'running' && (status === 'queued' || status === 'running')) break;
      written = this.#output.json({ id, item, status, output, data, failure });
    }
    await written;
  }
}
