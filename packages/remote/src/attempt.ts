import { setTimeout as sleep } from 'node:timers/promises';
import { errorMessage, type Meter, type ModelFailure, UsageError } from '@errand/core';
import {
  abortFailure,
  Budget,
  Conversation,
  deadline,
  type Executor,
  type Failure,
  FailureError,
  Family,
  type StepActivity,
  type StepContext,
  type StepEvent,
  type StepEventBody,
  type StepSummary,
} from '@errand/runner';
import { inward, outward } from './crossing.ts';
import type { Link } from './link.ts';
import { type Files, type Job, type Order, PROTOCOL, type Report } from './schemas.ts';
import { validators } from './validators.ts';
import { checked, newToken, Wire } from './wire.ts';

/** A job made ready to run, with the worker's own profile and within its ceiling. */
export interface Station {
  summary: StepSummary;
  executor: Executor;
  /** Whether the caller's leave counts. */
  mayAsk: boolean;
  /** In a project, pushes the files as they are. `written` are those that its file tools wrote. */
  save?: ((written: readonly string[]) => Promise<Files>) | undefined;
  close(): Promise<void>;
}

export interface Host {
  name: string;
  leaseMs: number;
  /** `saved` is what an earlier attempt at this job pushed last. */
  open(id: string, job: Job, saved: Files | undefined): Promise<Station>;
  redact<T>(data: T): T;
}

type Answer = Extract<Order, { type: 'answer' }>;

const LOOK_MS = 500;
/** However short the lease, a caller that is there has time to say so. */
const LEAST_PATIENCE_MS = 4000;

const stopped = (message: string): FailureError => new FailureError({ kind: 'stopped', message });

const never = (): never => {
  throw new Error('A step on a worker has no relatives there.');
};

/** One worker's go at one job, from wherever the job's reports end. */
export class Attempt {
  readonly #host: Host;
  readonly #id: string;
  readonly #wire: Wire<Order, Report>;
  readonly #stop = new AbortController();
  readonly #conversation = new Conversation();
  readonly #questions = new Map<string, (answer: Answer | undefined) => void>();
  readonly #written = new Set<string>();
  /** What has happened since a tool ran. It is told together with the files, so the two never disagree. */
  #held: Report[] | undefined;
  #station: Station | undefined;
  #saved: Files | undefined;
  #messages = 0;
  #isOver = false;
  #isGivenBack = false;
  #callOff: (() => void) | undefined;

  constructor(link: Link, host: Host, id: string) {
    this.#host = host;
    this.#id = id;
    this.#wire = new Wire(link, id, 'orders', validators.orders);
    this.#stop.signal.addEventListener('abort', () => this.#questions.forEach((settle) => void settle(undefined)));
  }

  /** Resolves to how it ended, or to undefined if the job is no longer this worker's to end. */
  async run(data: unknown): Promise<Failure | null | undefined> {
    const wire = this.#wire;
    try {
      const [orders, reports] = await Promise.all([wire.receive(), wire.takeOver(validators.reports)]);
      // The caller has closed the job.
      if (orders.length === 0) return undefined;
      const earlier = await this.#takeOver(reports);
      if (!earlier) return undefined;
      // The worker before this one may have read further.
      if (earlier.length > 0) orders.push(...(await wire.receive()));
      const failure = await this.#work(data, earlier, orders).catch((error: unknown) => this.#failureOf(error));
      if (wire.isCut) return undefined;
      const unsaved = await this.#save(true).then(
        () => null,
        (error: unknown) => this.#failureOf(error),
      );
      const ending = unsaved ?? failure;
      await wire.send(this.#host.redact({ type: 'end', ...(ending && { failure: { ...ending } }) }));
      return wire.isCut ? undefined : ending;
    } finally {
      this.#isOver = true;
      this.#callOff?.();
      wire.close();
      await this.#station?.close();
    }
  }

  /** Whoever had the job before can write nothing after this. */
  async #takeOver(known: Report[]): Promise<Report[] | undefined> {
    for (let tries = 0; tries < 5; tries++) {
      const earlier = tries === 0 ? known : await this.#wire.takeOver(validators.reports);
      if (earlier.some(({ type }) => type === 'end')) return undefined;
      await this.#wire.send({ type: 'taken', worker: this.#host.name });
      if (!this.#wire.isCut) return earlier;
    }
    return undefined;
  }

  #failureOf(error: unknown): Failure {
    const { name } = this.#host;
    if (error instanceof FailureError) return error.failure;
    return error instanceof UsageError
      ? { kind: 'setup', message: `On the worker "${name}": ${error.message}` }
      : { kind: 'internal', message: `A fault on the worker "${name}": ${errorMessage(error)}` };
  }

  async #work(data: unknown, earlier: readonly Report[], orders: readonly Order[]): Promise<Failure | null> {
    if ((data as Partial<Job> | null)?.protocol !== PROTOCOL)
      throw new UsageError("The job is of another version of the queue's protocol. Install the same errand on both.");
    const job = checked('The job', data, validators.job);
    // A caller that is alive keeps the time itself, and started first.
    const clock = new AbortController();
    clock.signal.addEventListener('abort', () => this.#stop.abort(stopped('Its time ran out.')));
    this.#callOff = deadline(clock, job.timeout ?? -1, '');
    const conversation = this.#conversation;
    const past = job.history.map((event) => inward(checked("The job's history", event, validators.past)));
    const since = earlier.flatMap((report) => (report.type === 'event' ? inward(report.event) : []));
    for (const event of past) this.#apply(event);
    for (const order of orders) this.#obey(order);
    for (const event of since) this.#apply(event);
    void this.#listen();

    const { signal } = this.#stop;
    signal.throwIfAborted();
    this.#saved = earlier.findLast((report) => report.type === 'files')?.files;
    const station = await this.#host.open(this.#id, job, this.#saved);
    this.#station = station;
    const { summary } = station;
    const lease = { whileWaiting: never };
    const claims = new Map<string, number>();
    const context: StepContext = {
      runId: job.runId,
      socket: '',
      family: new Family(
        { id: summary.id, conversation, signal, lease, emit: never },
        { record: never, launch: never, log: never },
      ),
      claim(allowance, most) {
        const count = (claims.get(allowance) ?? 0) + 1;
        claims.set(allowance, count);
        return count <= most;
      },
      signal,
      emit: this.#emit,
      history: [...past, ...since] as StepEvent[],
      earlier: { record: never, conversation: never },
      meter: this.#meter(new Budget().meter(summary), job),
      approve:
        job.canAsk && station.mayAsk
          ? async (description) => {
              const answer = await this.#ask({ type: 'approve', id: newToken(), description });
              return { allowed: answer?.allowed === true, reason: answer ? answer.reason : 'the run was stopped' };
            }
          : undefined,
    };
    const { failure } = await station.executor(summary, conversation, context);
    return failure && signal.aborted ? abortFailure(signal) : failure;
  }

  #apply(event: StepEventBody): void {
    if (event.type === 'inbox') this.#messages++;
    this.#conversation.apply(event);
  }

  readonly #emit = (raw: StepActivity): void => {
    const activity = this.#host.redact(raw);
    this.#apply(activity);
    if (activity.type === 'tool_end' && this.#station?.save) this.#held ??= [];
    // A call that nobody was there to approve has not been denied.
    const event = this.#isGivenBack ? undefined : outward(activity);
    if (event) this.#report({ type: 'event', event } as Report);
    if (activity.type === 'tool_end') for (const file of activity.changedFiles) this.#written.add(file);
  };

  #report(report: Report): void {
    if (this.#held) this.#held.push(report);
    else void this.#wire.send(report);
  }

  async #save(isLast: boolean): Promise<void> {
    const station = this.#station;
    if (isLast && !station?.save && this.#written.size > 0)
      this.#emit({ type: 'warning', message: 'The step has no project, so the files that it wrote were not kept.' });
    if (!station?.save || !(this.#held || isLast)) return;
    const files = await station.save([...this.#written]);
    const reports = this.#held ?? [];
    if (files.commit !== this.#saved?.commit) reports.unshift({ type: 'files', files });
    this.#saved = files;
    this.#held = undefined;
    void this.#wire.send(...reports);
  }

  /** Every request passes here, which makes it the place to save the turn before it. */
  #meter(own: Meter, { terms: { limits } }: Job): Meter {
    const isLimited = limits.maxTokens.value !== -1 || limits.maxCost.value !== -1;
    return async (claim, signal) => {
      await this.#save(false).catch((error: unknown) => this.#stop.abort(new FailureError(this.#failureOf(error))));
      const id = newToken();
      const answer = isLimited ? await this.#ask({ type: 'admit', id, claim }) : undefined;
      const failure = answer?.failure as ModelFailure | undefined;
      if (failure && !answer?.allowed) return { type: 'refused', failure };
      const ticket = await own(claim, signal);
      if (ticket.type !== 'admitted') {
        void this.#wire.send({ type: 'settle', id });
        return ticket;
      }
      const shared = failure && answer?.room !== undefined ? { tokens: answer.room, failure } : undefined;
      return {
        type: 'admitted',
        room: shared && shared.tokens < (ticket.room?.tokens ?? Infinity) ? shared : ticket.room,
        written: (tokens) => ticket.written(tokens) ?? (shared && tokens > shared.tokens ? failure : undefined),
        settle: (usage) => {
          ticket.settle(usage);
          void this.#wire.send({ type: 'settle', id, usage });
        },
      };
    };
  }

  /** Resolves to undefined if the step is stopped first. */
  async #ask(question: Extract<Report, { type: 'approve' | 'admit' }>): Promise<Answer | undefined> {
    if (this.#stop.signal.aborted) return undefined;
    void this.#wire.send(this.#host.redact(question));
    const asking = new Promise<Answer | undefined>((settle) => this.#questions.set(question.id, settle));
    const over = new AbortController();
    this.#watchCaller(over.signal).catch(() => {});
    const answer = await asking;
    over.abort();
    this.#questions.delete(question.id);
    return answer;
  }

  /** Frees the slot if nobody is there to answer. It counts looks, so that the time of an outage is left out. */
  async #watchCaller(signal: AbortSignal): Promise<void> {
    const patienceMs = Math.max(2 * this.#host.leaseMs, LEAST_PATIENCE_MS);
    for (let aloneMs = 0; aloneMs < patienceMs; aloneMs = (await this.#wire.isAttended()) ? 0 : aloneMs + LOOK_MS)
      await sleep(LOOK_MS, undefined, { signal });
    if (signal.aborted) return;
    this.#isGivenBack = true;
    this.#stop.abort(stopped('The caller is gone.'));
  }

  #obey(order: Order): void {
    if (order.type === 'stop') this.#stop.abort(stopped('Stopped by the caller.'));
    if (order.type === 'answer') this.#questions.get(order.id)?.(order);
    if (order.type === 'inbox' && order.at === this.#messages) this.#apply(order);
  }

  async #listen(): Promise<void> {
    try {
      for (await this.#wire.pause(); !this.#isOver && !this.#wire.isCut; await this.#wire.pause())
        for (const order of await this.#wire.receive()) this.#obey(order);
      this.#stop.abort(stopped('The job has been taken from this worker.'));
    } catch (error) {
      this.#stop.abort(new FailureError(this.#failureOf(error)));
    }
  }
}
