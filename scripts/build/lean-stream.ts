interface Controller<T> {
  enqueue(value: T): void;
}

interface Steps<From, To> {
  start?(controller: Controller<To>): unknown;
  transform(value: From, controller: Controller<To>): unknown;
  flush?(controller: Controller<To>): unknown;
}

/** A place in a stream. What follows it is fetched once, however many branches pass it. */
interface Place<T> {
  next?: Promise<{ result: IteratorResult<T>; place: Place<T> }>;
}

/**
 * As much of a ReadableStream as the model SDKs use on a reply, which lean-sdk.ts gives them instead. Node's web
 * streams are slow to load and to make, and a reply that has arrived whole needs no backpressure or cancelling.
 */
export class LeanStream<T> {
  readonly #source: AsyncIterator<T>;
  #place: Place<T>;

  constructor(source: AsyncIterator<T>, place: Place<T> = {}) {
    this.#source = source;
    this.#place = place;
  }

  async read(): Promise<IteratorResult<T>> {
    this.#place.next ??= this.#source.next().then((result) => ({ result, place: {} }));
    const { result, place } = await this.#place.next;
    this.#place = place;
    return result;
  }

  /** Takes what a TransformStream is made from. */
  pipeThrough<To>(steps: Steps<T, To>): LeanStream<To> {
    return new LeanStream(transformed(this, steps));
  }

  tee(): [LeanStream<T>, LeanStream<T>] {
    return [this, new LeanStream(this.#source, this.#place)];
  }

  /** A branch that stayed in its place would keep in memory all that the other goes on to read. */
  async cancel(): Promise<void> {
    const end: Place<T> = {};
    end.next = Promise.resolve({ result: { done: true, value: undefined }, place: end });
    this.#place = end;
  }

  getReader(): Pick<this, 'read' | 'cancel'> & { releaseLock(): void } {
    return { read: () => this.read(), cancel: () => this.cancel(), releaseLock() {} };
  }

  [Symbol.asyncIterator](): AsyncIterator<T> {
    return { next: () => this.read() };
  }
}

async function* transformed<From, To>(stream: LeanStream<From>, steps: Steps<From, To>): AsyncGenerator<To> {
  const queue: To[] = [];
  const controller = { enqueue: (value: To): void => void queue.push(value) };
  await steps.start?.(controller);
  yield* queue.splice(0);
  for await (const value of stream) {
    await steps.transform(value, controller);
    yield* queue.splice(0);
  }
  await steps.flush?.(controller);
  yield* queue;
}
