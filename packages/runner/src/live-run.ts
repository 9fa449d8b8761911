import { type Folders, UsageError } from '@errand/core';
import { batchHalt } from './batch-halt.ts';
import { Budget } from './budget/budget.ts';
import { spendingOf } from './budget/usage.ts';
import { Approvals } from './control/approvals.ts';
import { type Action, type Controlled, serve } from './control/serve.ts';
import { deadline } from './deadline.ts';
import type { Nursery, RunningChild } from './delegation/family.ts';
import type { Allowance } from './events.ts';
import { earlierSteps, LiveStep, type StepServices } from './live-step.ts';
import { abortFailure, endingOf, type Failure, FailureError, statusOf, stoppedBy, worstOf } from './outcome.ts';
import type { Journal } from './records/journal.ts';
import type { RunRecord } from './records/record.ts';
import { DIED, findStep } from './records/stored-runs.ts';
import type { Plan, RunOptions } from './run.ts';
import { type Lease, Slots, schedule } from './scheduler.ts';
import type { Step } from './step.ts';
import { trackingNames } from './tracking-name.ts';

const UNFINISHED: Failure = { kind: 'unfinished', message: 'Some steps have not run. /run resume runs them.' };

/** A run while this process has it. */
export class LiveRun {
  readonly #plan: Plan;
  readonly #journal: Journal;
  readonly #options: RunOptions;
  readonly #services: StepServices;
  readonly #stop = new AbortController();
  readonly #active = new Map<string, LiveStep>();
  readonly #slots: Slots;
  readonly #shouldHalt = batchHalt();
  /** No more steps start, and those left stay queued for a resume. */
  #isHalted = false;

  constructor(folders: Folders, plan: Plan, journal: Journal, options: RunOptions) {
    this.#plan = plan;
    this.#journal = journal;
    this.#options = options;
    this.#slots = new Slots(plan.maxParallel);
    const nursery: Nursery = {
      record: (id) => (journal.has(id) ? journal.step(id) : undefined),
      log: (id, event) => journal.addToStep(id, event),
      launch: (step, message) => this.#launch(step, message),
    };
    const approvals = options.approver && new Approvals(options.approver);
    this.#services = {
      folders,
      journal,
      approvals,
      nursery,
      claim: (allowance, most) => this.#claim(allowance, most, 1),
      redactor: plan.redactor,
      budget: new Budget(spendingOf(journal.record.usage)),
    };
  }

  async execute(): Promise<RunRecord> {
    const journal = this.#journal;
    const { signal, onEvent } = this.#options;
    const stop = this.#stop;
    const relay = (): void => stop.abort(signal?.reason);
    if (signal?.aborted) relay();
    signal?.addEventListener('abort', relay);
    stop.signal.addEventListener('abort', () =>
      this.#active.forEach((step) => void step.stop.abort(stop.signal.reason)),
    );
    journal.onFault = (failure) => stop.abort(new FailureError(failure));
    const controlled: Controlled = {
      lastSeq: () => journal.lastSeq,
      act: (request) => this.#act(request),
      followers: journal.listeners,
    };
    journal.socket.onClient((client) => void serve(client, controlled));
    if (this.#plan.resume) this.#requeue(this.#plan.resume.followUp);
    if (onEvent) journal.listeners.add((event) => onEvent(event, journal.record));
    onEvent?.(journal.opening, journal.record);

    const callOff = deadline(stop, this.#plan.timeoutSeconds, 'Raise --timeout.');
    try {
      const jobs = this.#plan.steps.map((step) => ({
        ...step.summary,
        // A step that is followed up has had what it needs, whatever has become of those steps since.
        ...(step.summary.id === this.#plan.resume?.followUp?.step && { needs: [] }),
        run: (lease: Lease) => this.#run(step, lease),
        skip: () => this.#skip(step),
      }));
      await schedule(jobs, this.#slots);
    } finally {
      callOff();
      signal?.removeEventListener('abort', relay);
    }
    journal.addToRun({ type: 'run_end', ...endingOf(this.#verdict()) });
    return journal.record;
  }

  #requeue(followUp: { step: string; text: string } | undefined): void {
    const journal = this.#journal;
    for (const { id, status, parent } of journal.record.steps) {
      // A child is carried on by its parent, if that is still waiting for it.
      const goesOn = followUp ? id === followUp.step : status !== 'succeeded' && parent === undefined;
      if (goesOn && status !== 'queued') journal.addToStep(id, { type: 'step_queued' });
      else if (status === 'running') journal.addToStep(id, { type: 'step_end', status: statusOf(DIED), failure: DIED });
    }
    if (followUp) this.#act({ type: 'send', ...followUp });
  }

  #isDue({ summary: { id } }: Step): boolean {
    return this.#journal.step(id).status === 'queued' && (this.#plan.resume?.followUp?.step ?? id) === id;
  }

  /** Whether a follow-up has taken away the reason why a step, whose needs are now met, was skipped. */
  #isOwed({ summary: { id }, isWanted }: Step): boolean {
    if (!this.#plan.resume?.followUp || this.#journal.step(id).status !== 'skipped') return false;
    try {
      return isWanted?.(earlierSteps(this.#services)) ?? true;
    } catch {
      // The resume that runs it says what is wrong with its condition.
      return true;
    }
  }

  async #run(step: Step, lease: Lease): Promise<boolean> {
    const { id } = step.summary;
    if (this.#isDue(step) && !this.#stop.signal.aborted && !this.#isHalted) {
      const live = new LiveStep(step, this.#services);
      this.#active.set(id, live);
      const failure = await live.run(lease);
      this.#active.delete(id);
      this.#isHalted ||= this.#plan.mode === 'batch' && this.#shouldHalt(failure);
      if (failure && this.#plan.failFast)
        this.#stop.abort(new FailureError({ kind: 'stopped', message: `Stopped because the step "${id}" failed.` }));
    } else if (this.#isOwed(step)) this.#journal.addToStep(id, { type: 'step_queued' });
    else if (this.#stop.signal.aborted && abortFailure(this.#stop.signal).kind === 'stopped') this.#skip(step);
    return this.#journal.step(id).status === 'succeeded';
  }

  #launch(step: Step, message: string | undefined): RunningChild {
    const journal = this.#journal;
    const { redactor } = this.#plan;
    const { id } = step.summary;
    const { steps } = journal.record;
    const name = trackingNames(steps[0]?.name)(steps.length);
    if (!journal.has(id)) journal.addToRun({ type: 'step_added', summary: redactor.data({ ...step.summary, name }) });
    else if (journal.step(id).status !== 'queued') journal.addToStep(id, { type: 'step_queued' });
    if (message !== undefined) journal.addToStep(id, { type: 'inbox', text: redactor.text(message) });
    const live = new LiveStep(step, this.#services);
    this.#active.set(id, live);
    return {
      ended: this.#slots.hold((lease) => live.run(lease), live.stop.signal).finally(() => this.#active.delete(id)),
      stop: (failure) => live.stop.abort(new FailureError(failure)),
    };
  }

  /** An allowance is for each step of the plan, so that the items of a batch don't starve each other. */
  #claim(allowance: Allowance, most: number, count: number): boolean {
    const isLeft = this.#journal.claimed(allowance) + count <= most * this.#plan.steps.length;
    if (isLeft) this.#journal.addToRun({ type: 'claim', allowance, count });
    return isLeft;
  }

  /** After a signal or a timeout, what never started stays queued. */
  #skip(step: Step): void {
    const { signal } = this.#stop;
    if (!this.#isDue(step) || (signal.aborted && abortFailure(signal).kind !== 'stopped')) return;
    this.#journal.addToStep(step.summary.id, { type: 'step_end', status: 'skipped', failure: null });
  }

  #verdict(): Failure | null {
    const steps = this.#journal.record.steps.filter(({ parent }) => parent === undefined);
    const named = steps.map(({ id, failure }) => failure && (steps.length > 1 ? { ...failure, step: id } : failure));
    const { signal } = this.#stop;
    const left = steps.some(({ status }) => status === 'queued')
      ? signal.aborted
        ? abortFailure(signal)
        : UNFINISHED
      : null;
    return this.#journal.fault ?? worstOf([...named, left]);
  }

  #act(request: Action): string | undefined {
    const journal = this.#journal;
    if (request.type === 'decide') {
      const { approvals } = this.#services;
      if (!approvals) throw new UsageError('The run is waiting for no approval.');
      return approvals.decide(request.request, { allowed: request.allowed, reason: request.reason });
    }
    if (request.type === 'claim') {
      if (this.#claim('child', request.most, request.count)) return undefined;
      throw new UsageError(
        'An agent started this errand, and its run has had all its subagents. The user can raise maxChildren.',
      );
    }
    if (request.type === 'stop' && request.step === undefined) return void this.#stop.abort(stoppedBy('SIGTERM'));

    const open = journal.record.steps.filter(({ status }) => status === 'running' || status === 'queued');
    const running = open.filter(({ status, parent }) => status === 'running' && parent === undefined);
    const step = findStep(journal.record, request.step, running.length > 0 ? running : open);
    if (!open.includes(step))
      throw new UsageError(
        `The step "${step.id}" has ended. Once the run has too, /run resume takes a message for it.`,
      );
    const live = this.#active.get(step.id);
    if (request.type === 'send') {
      const event = {
        type: 'inbox',
        text: request.text,
        hops: request.hops,
        from: request.hops ? 'errand' : undefined,
      } as const;
      if (live) live.emit(event);
      else journal.addToStep(step.id, this.#plan.redactor.data(event));
    } else {
      const failure: Failure = { kind: 'stopped', message: 'Stopped by /run stop.' };
      if (live) live.stop.abort(new FailureError(failure));
      else journal.addToStep(step.id, { type: 'step_end', status: statusOf(failure), failure });
    }
    return step.id;
  }
}
