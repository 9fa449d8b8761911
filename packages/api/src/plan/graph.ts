import { UsageError, unknownName } from '@errand/core';
import type { PlannedStep, RunSpec } from '../task/spec.ts';
import type { PlanFile, PlanOptions } from './schemas.ts';
import { condition, referencesIn } from './template.ts';

const MODES = { task: 'single', tasks: 'parallel', chain: 'chain', steps: 'graph' } as const;
const STEP_ID = /^\w[\w-]{0,63}$/;

/** Turns any of a plan's four shapes into steps with needs, and checks their names, references and order. */
export async function stepsOf(plan: PlanFile): Promise<{ mode: RunSpec['mode']; steps: PlannedStep<PlanOptions>[] }> {
  const [shape, rival] = (Object.keys(MODES) as (keyof typeof MODES)[]).filter((key) => plan[key] !== undefined);
  if (!shape || rival)
    throw new UsageError('A plan has exactly one of "task", "tasks", "chain" and "steps". See docs/plans.md.');
  const listed = shape === 'task' ? [{ id: 'task', task: plan.task as string }] : (plan[shape] ?? []);
  const ids = listed.map(({ id }, at) => id ?? String(at + 1));
  const known = new Map<string, string>();
  for (const id of ids) {
    if (!STEP_ID.test(id))
      throw new UsageError(`"${id}" can't be a step's id. Use up to 64 letters, digits, dashes and underscores.`);
    if (known.has(id.toLowerCase())) throw new UsageError(`Two steps have the id "${id}". Give each its own.`);
    known.set(id.toLowerCase(), id);
  }

  const steps: PlannedStep<PlanOptions>[] = [];
  for (const [at, entry] of listed.entries()) {
    const { id: _id, task, needs: declared = [], when, ...own } = entry as NonNullable<PlanFile['steps']>[number];
    const id = ids[at] as string;
    const previous = shape === 'chain' ? ids[at - 1] : undefined;
    const references =
      shape === 'task' ? [] : [...referencesIn(task, previous), ...(when ? [condition(when, previous).reference] : [])];
    // To use a step's result is to need it.
    const needs = [...new Set([...(previous ? [previous] : []), ...declared, ...references.map(({ step }) => step)])];
    const stranger = needs.find((need) => known.get(need.toLowerCase()) !== need);
    if (stranger !== undefined)
      throw new UsageError(`In the step "${id}": ${await unknownName('step', stranger, ids)}`);
    steps.push({ id, task, needs, previous, when, own });
  }
  refuseCycles(steps);
  return { mode: MODES[shape], steps };
}

function refuseCycles(steps: readonly PlannedStep<unknown>[]): void {
  const unmet = new Map(steps.map(({ id, needs }) => [id, new Set(needs)]));
  const dependents = new Map<string, string[]>(steps.map(({ id }) => [id, []]));
  for (const { id, needs } of steps) for (const need of needs) dependents.get(need)?.push(id);
  const ready = steps.filter(({ needs }) => needs.length === 0).map(({ id }) => id);
  for (const id of ready) {
    unmet.delete(id);
    for (const dependent of dependents.get(id) ?? [])
      if (unmet.get(dependent)?.delete(id) && unmet.get(dependent)?.size === 0) ready.push(dependent);
  }
  // Each step that is left needs another that is left, so following the needs must come round.
  const way = new Set<string>();
  let [at] = unmet.keys();
  for (; at !== undefined && !way.has(at); [at] = unmet.get(at) ?? []) way.add(at);
  if (at === undefined) return;
  const cycle = [...way].slice([...way].indexOf(at));
  throw new UsageError(
    `The steps need each other in a cycle: ${[...cycle.slice(0, 20), at].join(' -> ')}. Remove one of those needs.`,
  );
}
