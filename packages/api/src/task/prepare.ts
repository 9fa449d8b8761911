import { openStore, Recorder, readUserSettings, type Settings, type SettingsInForce, UsageError } from '@errand/core';
import {
  joinOuterRun,
  outerRun,
  type Plan,
  type Resume,
  type RunOptions,
  type RunRecord,
  readRecord,
  runPlan,
  type Step,
  type StepSummary,
  trackingNames,
} from '@errand/runner';
import type { Session } from '../session.ts';
import { trustedSetting } from '../team/team-settings.ts';
import { namedFile } from './inputs.ts';
import { type Kit, kitFor } from './kit.ts';
import { MOST_PARALLEL } from './request.ts';
import { scenes } from './scene.ts';
import type { PlannedStep, RunSpec } from './spec.ts';
import { stepRequest } from './step-request.ts';
import { checkReferences, forkSource, stepOf } from './steps.ts';

export type StepPreview = StepSummary & Pick<Kit, 'tools' | 'permissions'> & { when: string | null; timeout: number };

/** A run that has passed every check that needs no model. */
export interface PreparedRun {
  preview(): Promise<{ mode: RunSpec['mode']; concurrency: number; timeout: number; steps: StepPreview[] }>;
  run(options?: RunOptions): Promise<RunRecord>;
}

export async function prepareRun(caller: Session, spec: RunSpec, resume?: Resume): Promise<PreparedRun> {
  const { flags, from } = spec;
  const session =
    from === caller.cwd ? caller : { ...caller, cwd: from, store: await openStore(from, caller.env, caller.warn) };
  const { folders } = session.store;
  const settings: Settings = Object.fromEntries(
    Object.entries({ ...(await readUserSettings(folders)), ...spec.settings }).filter(([, value]) => value !== null),
  );
  const sceneAt = scenes(session, settings, flags.projectRef);
  const { inForce, redactor } = await sceneAt(flags.cwd);
  const recorder = flags.record === undefined ? undefined : new Recorder(namedFile(session.cwd, flags.record));

  const { kitOf, slots } = await kitsFor(spec, sceneAt, session.warn, recorder, resume !== undefined);
  const forked = forkSource(folders, flags);
  // A step that has begun has its own copy, so a resume may not need the other run, which may be gone.
  const forkedStep = resume ? undefined : (await forked?.())?.step;
  const nameAt = trackingNames();
  const steps: Step[] = [];
  for (const step of spec.steps)
    await within(spec, step, async () => {
      checkReferences(spec, step, kitOf);
      steps.push(stepOf(spec, step, kitOf(step.id), nameAt(steps.length), forked));
    });

  const isLocal = steps.every(({ summary }) => summary.worker === undefined);
  if (flags.queue !== undefined && isLocal && !resume && !trustedSetting(inForce, 'childWorkers')?.length)
    throw new UsageError('With --queue alone, the task would run here. Add --worker NAME, or --worker any.');
  const maxParallel = concurrencyOf(spec, inForce, steps, slots);
  const plan: Plan = {
    mode: spec.mode,
    steps,
    maxParallel,
    timeoutSeconds: flags.timeout ?? -1,
    failFast: flags.failFast ?? false,
    redactor,
    // By the time of a resume, more steps of the forked run may have spoken.
    source: forkedStep === undefined ? spec : { ...spec, flags: { ...flags, step: forkedStep } },
    resume,
  };
  const previewOf = ({ summary, timeoutSeconds: timeout = -1 }: Step, at: number): StepPreview => {
    const { tools, permissions } = kitOf(summary.id);
    return { ...summary, when: spec.steps[at]?.when ?? null, timeout, tools, permissions };
  };
  return {
    async preview() {
      const stored = resume ? (await readRecord(folders, resume.runId)).steps : [];
      const isDue = ({ id }: StepPreview, at: number): boolean =>
        resume?.followUp ? id === resume.followUp.step : stored[at]?.status !== 'succeeded';
      return redactor.data({
        mode: spec.mode,
        concurrency: maxParallel,
        timeout: plan.timeoutSeconds,
        steps: steps.map(previewOf).filter(isDue),
      });
    },
    async run(options = {}) {
      const outer = outerRun(session.env);
      if (outer) await joinOuterRun(outer, steps.length);
      return runPlan(folders, plan, options);
    },
  };
}

/** Each step's kit and, for each worker that is online, how many jobs it takes at a time. */
async function kitsFor(
  spec: RunSpec,
  sceneAt: ReturnType<typeof scenes>,
  warn: Session['warn'],
  recorder: Recorder | undefined,
  isResumed: boolean,
): Promise<{ kitOf(id: string): Kit; slots: Map<string, number> }> {
  const byOptions = new Map<string, Kit>();
  const kits = new Map<string, Kit>();
  const slots = new Map<string, number>();
  for (const step of spec.steps) {
    const key = JSON.stringify({ ...step.own, attachments: undefined });
    const make = async (): Promise<Kit> => {
      const request = stepRequest(spec, step.own, warn);
      const kit = await kitFor(await sceneAt(request.cwd), request, recorder);
      const workers = await kit.checkReady?.().catch((error: unknown) => {
        // A resume may only have results to collect.
        if (!isResumed) throw error;
      });
      for (const { name, concurrency } of workers ?? []) slots.set(name, concurrency);
      return kit;
    };
    byOptions.set(key, byOptions.get(key) ?? (await within(spec, step, make)));
    kits.set(step.id, byOptions.get(key) as Kit);
  }
  return { kitOf: (id) => kits.get(id) as Kit, slots };
}

/** Says in an error which step of a plan it is about. */
function within<T>({ plan }: RunSpec, { id }: PlannedStep, work: () => Promise<T>): Promise<T> {
  return work().catch((error: unknown) => {
    throw error instanceof UsageError && plan ? new UsageError(`${plan.name}, step "${id}": ${error.message}`) : error;
  });
}

function concurrencyOf(
  { flags, plan }: RunSpec,
  inForce: SettingsInForce,
  steps: readonly Step[],
  slots: ReadonlyMap<string, number>,
): number {
  // The default spares this machine, so it needn't hold for a run that is all on others.
  const fillsWorkers =
    steps.every(({ summary }) => summary.worker !== undefined) &&
    inForce.files.every(({ value }) => value.maxParallel === undefined);
  const offered = fillsWorkers ? [...slots.values()].reduce((sum, count) => sum + count, 0) : 0;
  const usual = Math.min(Math.max(offered, inForce.maxParallel), MOST_PARALLEL);
  const planned = flags.planConcurrency ?? usual;
  return flags.concurrency ?? (plan?.isTrusted ? planned : Math.min(planned, usual));
}
