import { remembered } from '@errand/core';
import type { ChildMaker, Order } from '@errand/runner';
import type { Kit } from '../task/kit.ts';
import type { Inheritance, StepRequest } from '../task/request.ts';
import type { Workplace } from '../task/workbench.ts';

const PASSED_ON: readonly (keyof StepRequest)[] = [
  'permissions',
  'allow',
  'deny',
  'network',
  'env',
  'noSandbox',
  'moved',
  'team',
  'orchestration',
  'agentScope',
  'confirmProjectAgents',
  'queue',
  'project',
];

function schemaFor(outputs: Order['outputs'] = {}): StepRequest['outputSchema'] {
  const names = Object.keys(outputs);
  const properties = Object.fromEntries(names.map((name) => [name, { type: 'string', description: outputs[name] }]));
  return names.length > 0
    ? { name: 'expected_outputs', schema: { type: 'object', properties, required: names } }
    : undefined;
}

/** A child has its parent's flags and every limit that its parent has, and then its own. */
export function childMaker(
  parent: StepRequest,
  inherited: Inheritance,
  kitFor: (request: StepRequest) => Promise<Kit>,
  place: Workplace,
): ChildMaker {
  const flags = Object.fromEntries(PASSED_ON.map((flag) => [flag, parent[flag]]));
  // The plan's limits and lists are among those inherited. Whose plan it is, and where it moved the step, still count.
  const plan = parent.plan && { ...parent.plan, limits: {}, narrowing: [], reads: [], choosesModel: false };
  return async ({ agent, task, maxTurns, tools, variables, outputs, profile, worker, base }, id) => {
    const toolLimits = [...inherited.toolLimits, { source: 'tool_whitelist', allowed: tools }];
    const kit = await kitFor({
      ...flags,
      agent,
      plan,
      maxTurns,
      profile,
      variables,
      worker,
      base,
      outputSchema: schemaFor(outputs),
      inherited: { ...inherited, toolLimits },
    });
    await kit.checkReady?.();
    return {
      summary: { id, name: '', task, needs: [], ...kit.summary },
      executor: kit.executorFrom(place),
      timeoutSeconds: kit.timeoutSeconds,
      begin: async () => ({ task, opening: [{ type: 'text', text: task }] }),
    };
  };
}

/** Children with the same subagent and options share one kit. */
export function remembering(make: (request: StepRequest) => Promise<Kit>): (request: StepRequest) => Promise<Kit> {
  const kits = new Map<string, Promise<Kit>>();
  return (request) => remembered(kits, JSON.stringify(request), () => make(request));
}

/** Only the keys that a lead gives are filled in, so any other `${...}` in a prompt stays as it is. */
export function withVariables(prompt: string, variables: Readonly<Record<string, string>> = {}): string {
  return prompt.replace(/\$\{(\w+)\}/g, (whole, key: string) =>
    Object.hasOwn(variables, key) ? (variables[key] as string) : whole,
  );
}
