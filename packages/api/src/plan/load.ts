import { resolve } from 'node:path';
import { DOCUMENT_LIMIT, decodeText, isTrusted, UsageError } from '@errand/core';
import { isOpenFile, realPathOf } from '../real-paths.ts';
import type { Session } from '../session.ts';
import { committedText, inCheckout, type Place, rootsOf, schemaAt } from '../task/committed.ts';
import { bytesOf, type Input, readInputs } from '../task/inputs.ts';
import { isLower } from '../task/limits.ts';
import type { RunFlags } from '../task/request.ts';
import type { OwnOptions, RunSpec } from '../task/spec.ts';
import { stepsOf } from './graph.ts';
import { parsePlan } from './parse.ts';
import type { PlanFile, PlanOptions } from './schemas.ts';
import { textTally } from './size.ts';

export interface LoadedPlan {
  name: string;
  /** A plan in the checkout is a stranger's until it is trusted. One from elsewhere, or piped in, is the user's own. */
  isTrusted: boolean;
  value: PlanFile;
}

export async function loadPlan(session: Session, source: Input, place: Place): Promise<LoadedPlan> {
  const name = typeof source === 'string' ? source : source.name;
  const path = typeof source === 'string' ? resolve(session.cwd, source) : undefined;
  const committed = path && (await committedText(session, place, path));
  const text = committed ?? decodeText(await bytesOf(source, session.cwd, DOCUMENT_LIMIT, '--plan'), name);
  const strangers = path !== undefined && committed === undefined && inCheckout(session, place, path);
  const trusted = !strangers || (await isTrusted(session.store.folders, strangers.path, text));
  return { name, isTrusted: trusted, value: await parsePlan(text, name) };
}

/** The part of a run's spec that a plan gives. */
export async function plannedRun(
  session: Session,
  plan: LoadedPlan,
  flags: RunFlags,
): Promise<Pick<RunSpec, 'mode' | 'steps' | 'shared' | 'plan' | 'flags'>> {
  const { name, isTrusted: trusted, value } = plan;
  const {
    task: _task,
    tasks: _tasks,
    chain: _chain,
    steps: _steps,
    concurrency,
    failFast,
    fork,
    timeout,
    ...shared
  } = value;
  if (fork !== undefined && !trusted)
    throw new UsageError(
      `${name} comes from this project, so it can't choose one of your runs to fork. Give --fork ${fork} yourself.`,
    );
  const { mode, steps } = await stepsOf(value);
  const roots = rootsOf(session, flags);
  const from = resolve(session.cwd, flags.cwd ?? '.');

  const tally = textTally();

  async function read({ input = [], outputSchema, ...rest }: PlanOptions): Promise<OwnOptions> {
    const schemaFile = typeof outputSchema === 'string' ? outputSchema : undefined;
    const files = [...input, schemaFile ?? []].flat();
    for (const path of trusted ? [] : [...files, rest.cwd ?? []].flat()) {
      if (roots.some((root) => isOpenFile(root, realPathOf(resolve(from, path))))) continue;
      throw new UsageError(
        `${name} comes from this project, and names ${path}, which is outside it or may be private. Review it with /trust ${name}`,
      );
    }
    const schema = schemaFile
      ? await schemaAt(session, flags, resolve(from, schemaFile))
      : (outputSchema as Record<string, unknown> | undefined);
    const attachments = await readInputs(input, from);
    tally(JSON.stringify([schema, attachments]).length);
    return {
      ...rest,
      ...(!trusted && { reads: files.map((path) => realPathOf(resolve(from, path))) }),
      ...(input.length > 0 && { attachments }),
      ...(schema && { outputSchema: { name: schemaFile ?? name, schema } }),
    };
  }

  const planned: RunSpec['steps'] = [];
  for (const step of steps) planned.push({ ...step, own: await read(step.own ?? {}) });
  const runWide = {
    planConcurrency: concurrency,
    failFast: flags.failFast ?? failFast,
    fork: flags.fork ?? fork,
    timeout: lowest(flags.timeout, timeout),
  };
  return {
    mode,
    steps: planned,
    shared: await read(shared),
    plan: { name, isTrusted: trusted },
    flags: { ...flags, ...runWide },
  };
}

/** -1 is no limit, and so the highest. */
function lowest(a: number | undefined, b: number | undefined): number | undefined {
  return a === undefined || (b !== undefined && isLower(b, a)) ? b : a;
}
