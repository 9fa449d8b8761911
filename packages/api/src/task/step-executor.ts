import {
  type Check,
  type ChildMaker,
  type Executor,
  nestingVariables,
  type OutputSchema,
  withResultChecks,
} from '@errand/runner';
import { createToolbox, type Toolbox, toolboxToCome } from '@errand/tools';
import type { customToolsOf } from '../library/custom-tools.ts';
import type { Company } from '../team/company.ts';
import { addCompanyTools } from '../team/step-tools.ts';
import { joinTree } from '../undo/join-tree.ts';
import type { Copies } from './copies.ts';
import type { Engine } from './engine.ts';
import type { Scene } from './scene.ts';
import type { Workbench, Workplace } from './workbench.ts';

/** What a kit has settled for all its steps. */
export interface Outfit {
  engine: Engine;
  system: string;
  loopThreshold: number | undefined;
  schema: OutputSchema | undefined;
  check: Omit<Check, 'run'> | undefined;
  customTools: Awaited<ReturnType<typeof customToolsOf>> | undefined;
  company: Company;
  copies: Copies;
  /** The closed workbench on which the kit was tried. It names the tools of a step whose own isn't open yet. */
  trial: Workbench;
  open(place: Workplace): Promise<Workbench>;
  childrenAt(place: Workplace): ChildMaker;
}

/** Opens a step's tools where it works, runs it, and closes them. */
export function stepExecutor(scene: Scene, outfit: Outfit, place: Workplace): Executor {
  const { engine, system, loopThreshold, schema, check, customTools, company, copies, trial } = outfit;
  return async (step, conversation, context) => {
    async function toolboxOf(bench: Workbench): Promise<Toolbox> {
      if (schema) bench.tools.set('submit', schema.tool);
      for (const [name, tool] of customTools?.(bench.setup.policy, context.approve) ?? []) bench.tools.set(name, tool);
      const branchTools = company.lead?.hasBranches ? await copies.branchTools(place, bench.setup, context) : {};
      addCompanyTools(company, { scene, bench, system, step, conversation, context }, branchTools);
      return createToolbox(bench.setup, bench.tools, bench.withheld);
    }

    const tree = place.cwd === scene.cwd && !place.isThrowaway ? joinTree(scene, step, context) : undefined;
    const variables = nestingVariables({ ...company.nesting, socket: context.socket });
    const opening = Promise.resolve(place.filled).then(async () => {
      const bench = await outfit.open({ ...place, tree, variables });
      if (bench.tools.has('bash')) bench.sandbox.expectCommands();
      return bench;
    });
    const opened = opening.catch(() => undefined);
    try {
      const isEarly = place.filled !== undefined && engine.canStartEarly;
      const bench = isEarly ? { ...trial, tools: new Map(trial.tools) } : await opening;
      const known = await toolboxOf(bench);
      const toolbox = isEarly ? toolboxToCome(known.declarations, () => opening.then(toolboxOf)) : known;
      const loop = engine.executor({ system, toolbox, loopThreshold }, { bench, schema, history: context.history });
      const run: Check['run'] = async (command, options) => (await opening).sandbox.run(command, options);
      const checked = withResultChecks(loop, { schema, check: check && { ...check, run } });
      const work = (): ReturnType<Executor> => checked(step, conversation, context);
      const outcome = await (company.lead ? context.family.lead(outfit.childrenAt(place), work) : work());
      if (outcome.failure) place.abandon?.(outcome.failure);
      return outcome;
    } finally {
      tree?.leave();
      await (await opened)?.close();
    }
  };
}
