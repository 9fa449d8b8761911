import { resolve } from 'node:path';
import { projectRoot, UsageError } from '@errand/core';
import { barrierTo, type ToolSetup } from '@errand/tools';
import type { StepRequest } from './request.ts';

/** A stranger's plan reaches no further, by its inputs or its `cwd`, than an agent in that checkout would. */
export async function checkPlanPaths({ plan, moved }: StepRequest, setup: ToolSetup): Promise<void> {
  // The same goes for a folder that another agent chose.
  const inTheWay = moved && (await barrierTo({ ...setup, cwd: moved.root }, setup.cwd, 'work'));
  if (inTheWay) throw new UsageError(`An agent can't work in ${setup.cwd}: ${inTheWay}. Choose another cwd.`);
  if (!plan || plan.isTrusted) return;
  const checkout = { ...setup, cwd: projectRoot(resolve(setup.cwd, plan.wayBack)) };
  const check = async (path: string, use: 'read' | 'work'): Promise<void> => {
    const barrier = await barrierTo(checkout, path, use);
    if (barrier)
      throw new UsageError(
        `${plan.name} comes from this project, and names ${path}, but ${barrier}. Review it with /trust ${plan.name}`,
      );
  };
  if (plan.wayBack !== '') await check(setup.cwd, 'work');
  for (const path of plan.reads) await check(path, 'read');
}
