import { resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { ENDPOINT_KEYS, readUserSettings, type Settings, UsageError, without } from '@errand/core';
import { findRunId } from '@errand/runner';
import type { LoadedPlan } from '../plan/load.ts';
import { mentionsItem } from '../plan/template.ts';
import { withoutQueuePassword } from '../remote/queue-url.ts';
import type { Session } from '../session.ts';
import { schemaAt } from './committed.ts';
import { type Input, readInputs } from './inputs.ts';
import { checkFlags, type RunFlags } from './request.ts';
import type { RunSpec } from './spec.ts';

/** `/task`'s arguments. It has `agent` and `goal`, or else `plan`. */
export interface TaskRequest extends Omit<RunFlags, 'outputSchema'> {
  inputs?: readonly Input[];
  /** A JSON Schema, or its path. */
  outputSchema?: string | Record<string, unknown>;
  plan?: LoadedPlan | undefined;
  /** A list with an item on each line. */
  each?: Input | undefined;
}

/** Reads all that a request names, and checks what can be checked without its subagents. */
export async function newSpec(
  session: Session,
  { inputs = [], outputSchema, plan, each, ...rest }: TaskRequest,
): Promise<RunSpec> {
  const from = session.cwd;
  const schema =
    typeof outputSchema === 'string'
      ? { name: outputSchema, schema: await schemaAt(session, rest, resolve(from, outputSchema)) }
      : outputSchema && { name: 'outputSchema', schema: outputSchema };
  const flags: RunFlags = { ...withoutQueuePassword(session, rest), outputSchema: schema };
  if (plan && each !== undefined)
    throw new UsageError('--each runs one subagent on each item, so it takes no --plan. Give a subagent and a goal.');
  if (!plan && !flags.goal?.trim())
    throw new UsageError('The goal is empty. Say in quotes what the subagent is to do.');
  if (flags.project !== undefined && flags.worker === undefined && !plan)
    throw new UsageError("--project names a worker's project. Add --worker NAME, or use --cwd for a folder here.");
  checkFlags(flags);

  const isPerItem = (input: Input): input is string =>
    each !== undefined && typeof input === 'string' && mentionsItem(input);
  const itemInputs = inputs.filter(isPerItem);
  let shape: Pick<RunSpec, 'mode' | 'steps'> & Partial<RunSpec> = {
    mode: 'single',
    steps: [{ id: 'task', task: flags.goal ?? '', needs: [] }],
  };
  if (plan) shape = await (await import('../plan/load.ts')).plannedRun(session, plan, flags);
  if (each !== undefined)
    shape = {
      mode: 'batch',
      steps: await (await import('../plan/batch.ts')).batchSteps(each, flags.goal ?? '', itemInputs, from),
    };

  const attachments = await readInputs(
    inputs.filter((input) => !isPerItem(input)),
    from,
  );
  const spec: RunSpec = {
    version: 1,
    from,
    flags,
    ...shape,
    attachments,
    itemInputs,
    settings: await changedSettings(session),
  };
  // `last` would mean this run itself, by the time it is resumed.
  if (spec.flags.fork !== undefined) spec.flags.fork = await findRunId(session.store.folders, spec.flags.fork);
  return spec;
}

async function changedSettings({ draft, store }: Session): Promise<Settings | undefined> {
  if (!draft) return undefined;
  const stored = await readUserSettings(store.folders);
  const keys = Object.keys({ ...stored, ...draft }).filter(
    (key) => key !== 'defaultProfile' && !isDeepStrictEqual(stored[key], draft[key]),
  );
  // null stands for a setting that was unset, which JSON would otherwise leave out.
  const changed: Settings = Object.fromEntries(keys.map((key) => [key, draft[key] ?? null]));
  const own = changed.foreground?.ephemeralSettings;
  return own ? { ...changed, foreground: { ephemeralSettings: without(own, ENDPOINT_KEYS) } } : changed;
}
