import { UsageError } from '@errand/core';
import {
  abortFailure,
  after,
  Budget,
  Conversation,
  type Failure,
  FailureError,
  type StepEvent,
  type StepEventBody,
} from '@errand/runner';
import { Caller } from './caller.ts';
import { inward } from './crossing.ts';
import { faultOn, type Host, type Station, stopped } from './host.ts';
import type { Link } from './link.ts';
import { loneContext } from './lone-context.ts';
import { Outbox } from './outbox.ts';
import { type Files, type Job, type Order, PROTOCOL, type Report } from './schemas.ts';
import { validators } from './validators.ts';
import { checked, Wire } from './wire.ts';

/** One worker's go at one job, from wherever the job's reports end. */
export class Attempt {
  readonly #host: Host;
  readonly #id: string;
  readonly #wire: Wire<Order, Report>;
  readonly #stop = new AbortController();
  readonly #conversation = new Conversation();
  readonly #caller: Caller;
  #station: Station | undefined;
  #outbox: Outbox | undefined;
  #messages = 0;
  #isOver = false;
  #callOff: (() => void) | undefined;

  constructor(link: Link, host: Host, id: string) {
    this.#host = host;
    this.#id = id;
    this.#wire = new Wire(link, id, 'orders', validators.orders);
    this.#caller = new Caller(this.#wire, host, this.#stop.signal, () => {
      // A call that nobody was there to approve has not been denied.
      this.#outbox?.mute();
      this.#stop.abort(stopped('The caller is gone.'));
    });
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
      const failure = await this.#work(data, earlier, orders).catch((error: unknown) => faultOn(this.#host, error));
      if (wire.isCut) return undefined;
      const unsaved = await this.#outbox?.saveLast().then(
        () => null,
        (error: unknown) => faultOn(this.#host, error),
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

  async #work(data: unknown, earlier: readonly Report[], orders: readonly Order[]): Promise<Failure | null> {
    if ((data as Partial<Job> | null)?.protocol !== PROTOCOL)
      throw new UsageError("The job is of another version of the queue's protocol. Install the same errand on both.");
    const job = checked('The job', data, validators.job);
    // A caller that is alive keeps the time itself, and started first.
    this.#callOff = after(job.timeout ?? -1, () => this.#stop.abort(stopped('Its time ran out.')));
    const past = job.history.map((event) => inward(checked("The job's history", event, validators.past)));
    const since = earlier.flatMap((report) => (report.type === 'event' ? inward(report.event) : []));
    for (const event of past) this.#apply(event);
    for (const order of orders) this.#obey(order);
    for (const event of since) this.#apply(event);
    void this.#listen();

    this.#stop.signal.throwIfAborted();
    return this.#execute(
      job,
      [...past, ...since] as StepEvent[],
      earlier.findLast((report) => report.type === 'files')?.files,
    );
  }

  async #execute(job: Job, history: StepEvent[], saved: Files | undefined): Promise<Failure | null> {
    const { signal } = this.#stop;
    const station = await this.#host.open(this.#id, job, saved);
    const outbox = new Outbox(this.#wire, station.save, saved);
    this.#station = station;
    this.#outbox = outbox;

    const { summary } = station;
    const { maxTokens, maxCost } = job.terms.limits;
    const meter = this.#caller.meter(new Budget().meter(summary), maxTokens.value !== -1 || maxCost.value !== -1);
    const { failure } = await station.executor(summary, this.#conversation, {
      ...loneContext(summary.id, this.#conversation, signal),
      runId: job.runId,
      signal,
      history,
      emit: (raw) => {
        const activity = this.#host.redact(raw);
        this.#apply(activity);
        outbox.add(activity);
      },
      // Every request passes here, which makes it the place to save the turn before it.
      meter: async (...request) => {
        await outbox.saveTurn().catch(this.#fail);
        return meter(...request);
      },
      approve: job.canAsk && station.mayAsk ? this.#caller.approve : undefined,
    });
    return failure && signal.aborted ? abortFailure(signal) : failure;
  }

  readonly #fail = (error: unknown): void => this.#stop.abort(new FailureError(faultOn(this.#host, error)));

  #apply(event: StepEventBody): void {
    if (event.type === 'inbox') this.#messages++;
    this.#conversation.apply(event);
  }

  #obey(order: Order): void {
    if (order.type === 'stop') this.#stop.abort(stopped('Stopped by the caller.'));
    if (order.type === 'answer') this.#caller.hear(order);
    if (order.type === 'inbox' && order.at === this.#messages) this.#apply(order);
  }

  async #listen(): Promise<void> {
    try {
      for (await this.#wire.pause(); !this.#isOver && !this.#wire.isCut; await this.#wire.pause())
        for (const order of await this.#wire.receive()) this.#obey(order);
      this.#stop.abort(stopped('The job has been taken from this worker.'));
    } catch (error) {
      this.#fail(error);
    }
  }
}
