import { type Entry, UsageError } from '@errand/core';
import { type Check, loadOutputSchema, type OutputSchema } from '@errand/runner';
import type { Subagent } from '@errand/subagents';
import { mayRun } from '@errand/tools';
import type { StepRequest } from './request.ts';
import type { Workbench } from './workbench.ts';

const CHECK_SECONDS = 600;

export async function schemaOf(
  { outputSchema, failOn = [] }: StepRequest,
  { value, path }: Entry<Subagent>,
): Promise<OutputSchema | undefined> {
  const source = outputSchema ?? (value.outputSchema && { name: path, schema: value.outputSchema });
  if (!source && failOn.length > 0)
    throw new UsageError('--fail-on looks into checked data. Add --output-schema FILE.');
  return source && loadOutputSchema(source, failOn);
}

export async function checkOf(
  { check: command, checkTimeout, plan }: StepRequest,
  { sandbox, setup, tools }: Workbench,
): Promise<Omit<Check, 'run'> | undefined> {
  if (command === undefined) {
    if (checkTimeout !== undefined && !plan)
      throw new UsageError('--check-timeout has no effect without --check COMMAND. Add it.');
    return undefined;
  }
  if (command.trim() === '') throw new UsageError('--check is empty. Give the command that must pass.');
  const obstacle = await sandbox.obstacle();
  if (obstacle) throw new UsageError(`--check can't run: ${obstacle}`);
  // A stranger's command gains nothing where the agent, whose task they wrote, could run it anyway.
  if (plan?.choosesCheck && !plan.isTrusted && !(tools.has('bash') && (await mayRun(setup.policy, command)))) {
    throw new UsageError(
      `${plan.name} comes from this project, and its check is a command that the agent may not run. Review it with /trust ${plan.name}`,
    );
  }
  return { command, timeoutSeconds: checkTimeout ?? CHECK_SECONDS };
}
