import type { RunRecord } from '@errand/api';
import { inertJson } from '../terminal/inert.ts';
import { counted, fields, seconds } from './layout.ts';

type Usage = RunRecord['usage'];

export function usageText({ inputTokens, outputTokens, cacheReadTokens, costUsd, estimated }: Usage): string {
  const cached = cacheReadTokens > 0 ? ` (${cacheReadTokens} cached)` : '';
  const cost = costUsd === null ? '' : `, $${costUsd.toFixed(4)}`;
  return `${estimated ? 'about ' : ''}${inputTokens} tokens in${cached}, ${outputTokens} out${cost}`;
}

export function closingLine({ status, steps, usage, startedAt, endedAt }: RunRecord): string {
  const turns = steps.reduce((sum, step) => sum + step.turns, 0);
  const changed = steps.flatMap((step) => step.changedFiles);
  const took = seconds(Date.parse(endedAt ?? startedAt) - Date.parse(startedAt));
  const files =
    changed.length > 0 ? `; changed ${changed.slice(0, 20).join(', ')}${changed.length > 20 ? ' and more' : ''}` : '';
  return `${status}: ${counted(turns, 'turn')}, ${usageText(usage)}, ${took}${files}`;
}

export function recordText(record: RunRecord): string {
  const { runId: run, status, exitCode, startedAt: started, endedAt: ended } = record;
  const steps = record.steps.map((step) =>
    fields({
      step: `${step.id} (${step.name})`,
      agent: step.agent,
      task: step.task,
      status: step.status,
      profile: `${step.profile} (${step.model})`,
      turns: `${step.turns} of ${step.maxTurns.value === -1 ? 'any number' : step.maxTurns.value} (${step.maxTurns.source})`,
      usage: step.usageByBackend
        .map(
          ({ backend, usage }) =>
            `${backend.profile}${backend.bucket ? ` (${backend.bucket})` : ''}: ${usageText(usage)}`,
        )
        .join('; '),
      changed: step.changedFiles.join(', '),
      denied: step.denials.map(({ tool, reason }) => `${tool}: ${reason}`).join('; '),
      failure: step.failure && `${step.failure.kind}: ${step.failure.message}`,
    }),
  );
  return [
    fields({ run, status, 'exit code': exitCode, started, ended, usage: usageText(record.usage) }),
    ...steps,
    record.output,
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** What a run prints. Checked data stands alone, even when --fail-on rejects it; what a failed agent said is no result. */
export function resultText({ steps, status, output, failure }: RunRecord): string {
  if (steps.at(-1)?.hasSchema)
    return status === 'succeeded' || failure?.kind === 'fail_on' ? inertJson(steps.at(-1)?.data) : '';
  return status === 'succeeded' || status === 'partial' ? output : '';
}
