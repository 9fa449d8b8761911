import type { PreparedRun } from '@errand/api';
import { oneLine } from '../terminal/inert.ts';
import { counted, fields } from './layout.ts';

type Preview = Awaited<ReturnType<PreparedRun['preview']>>;

const limitText = ({ value, source }: Preview['steps'][number]['maxTurns']): string =>
  value === -1 ? 'none' : `${value} (${source})`;

export function previewText({ mode, concurrency, timeout, steps }: Preview): string {
  const head = `${mode}: ${counted(steps.length, 'step')}, ${concurrency} at a time${timeout === -1 ? '' : `, within ${timeout} s`}. Nothing was run.`;
  const blocks = steps.map((step) =>
    fields({
      step: step.id,
      agent: step.agent,
      task: oneLine(step.task, 200),
      needs: step.needs.join(', '),
      when: step.when,
      worker: step.worker,
      project: step.project,
      profile: step.worker ? step.profile : `${step.profile} (${step.backend.model})`,
      folder: step.cwd,
      permissions: step.permissions,
      tools: step.tools?.join(', ') ?? "the agent's own, outside the sandbox",
      limits: `turns ${limitText(step.maxTurns)}, tokens ${limitText(step.maxTokens)}, cost ${limitText(step.maxCost)}${step.timeout === -1 ? '' : `, time ${step.timeout} s`}`,
    }),
  );
  return [head, ...blocks].join('\n\n');
}
