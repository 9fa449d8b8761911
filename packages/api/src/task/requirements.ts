import { resolve } from 'node:path';
import { type Entry, UsageError } from '@errand/core';
import { loadOutputSchema, type Requirements } from '@errand/runner';
import type { Subagent } from '@errand/subagents';
import type { Sandbox } from '@errand/tools';
import type { TaskRequest } from './request.ts';

const CHECK_SECONDS = 600;

/** What a task's result must satisfy. All that can be found wrong with it beforehand is found here. */
export async function requirementsOf(
  request: TaskRequest,
  agent: Entry<Subagent>,
  from: string,
  sandbox: Sandbox,
): Promise<Requirements> {
  const { outputSchema: file, failOn = [], check: command, checkTimeout } = request;
  const stored = agent.value.outputSchema && { name: agent.path, schema: agent.value.outputSchema };
  const source = file === undefined ? stored : { path: resolve(from, file) };
  if (!source && failOn.length > 0)
    throw new UsageError('--fail-on looks into checked data. Add --output-schema FILE.');
  const schema = source && (await loadOutputSchema(source, failOn));

  if (command === undefined) {
    if (checkTimeout !== undefined)
      throw new UsageError('--check-timeout has no effect without --check COMMAND. Add it.');
    return { schema };
  }
  if (command.trim() === '') throw new UsageError('--check is empty. Give the command that must pass.');
  const obstacle = await sandbox.obstacle();
  if (obstacle) throw new UsageError(`--check can't run: ${obstacle}`);
  return { schema, check: { command, timeoutSeconds: checkTimeout ?? CHECK_SECONDS, sandbox } };
}
