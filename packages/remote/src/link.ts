import { errorMessage, remembered, UsageError } from '@errand/core';
import { Queue } from 'bullmq';
import { Redis } from 'ioredis';

export const PREFIX = 'errand';
const CONNECT_MS = 5000;

/** One process's connections to a queue server. Once made, they outlast any outage. */
export class Link {
  readonly redis: Redis;
  readonly #subscriber: Redis;
  readonly #queues = new Map<string, Queue>();
  readonly #listeners = new Map<string, () => void>();

  static async open(url: string): Promise<Link> {
    const link = new Link(url);
    let cause: unknown;
    let timer: NodeJS.Timeout | undefined;
    const clients = [link.redis, link.#subscriber];
    for (const client of clients) client.on('error', (error) => (cause ??= error));
    try {
      await new Promise((resolve, reject) => {
        timer = setTimeout(reject, CONNECT_MS, new Error('no answer'));
        Promise.all(clients.map((client) => client.connect())).then(resolve, reject);
      });
      // A database number that the server lacks is only reported, and leaves the client in database 0.
      if (cause) throw cause;
      return link;
    } catch (error) {
      link.close();
      throw new UsageError(
        `Can't use the queue at ${new URL(url).host} (${errorMessage(cause ?? error)}). Check the server, and the URL and password in --queue or ERRAND_QUEUE.`,
      );
    } finally {
      clearTimeout(timer);
    }
  }

  private constructor(url: string) {
    const options = {
      lazyConnect: true,
      maxRetriesPerRequest: null,
      disconnectTimeout: 100,
      retryStrategy: (tries: number): number => Math.min(tries * 100, 1000),
    };
    this.redis = new Redis(url, options);
    this.#subscriber = new Redis(url, options);
    this.#subscriber.on('message', (channel: string) => this.#listeners.get(channel)?.());
  }

  get isUp(): boolean {
    return this.redis.status === 'ready';
  }

  queue(name: string): Queue {
    const options = { connection: this.redis, prefix: PREFIX, streams: { events: { maxLen: 100 } } };
    return remembered(this.#queues, name, () => new Queue(name, options).on('error', () => {}));
  }

  /** A nudge may be missed, so a listener also looks for itself now and then. Returns a function that ends it. */
  listen(channel: string, nudge: () => void): () => void {
    this.#listeners.set(channel, nudge);
    this.#subscriber.subscribe(channel).then(nudge, () => {});
    return () => {
      if (this.#listeners.get(channel) !== nudge) return;
      this.#listeners.delete(channel);
      this.#subscriber.unsubscribe(channel).catch(() => {});
    };
  }

  /** Whether the connections keep the process alive. */
  hold(isHeld: boolean): void {
    for (const { stream } of [this.redis, this.#subscriber]) stream[isHeld ? 'ref' : 'unref']();
  }

  close(): void {
    this.redis.disconnect();
    this.#subscriber.disconnect();
  }
}

const IDLE_MS = 1000;
const shared = new Map<string, { opening: Promise<Link>; users: number; idle?: NodeJS.Timeout }>();

/** Lends the link that all of a process's steps share. */
export async function withLink<T>(url: string, work: (link: Link) => Promise<T>): Promise<T> {
  const entry = remembered(shared, url, () => ({ opening: Link.open(url), users: 0 }));
  clearTimeout(entry.idle);
  entry.users++;
  const link = await entry.opening.catch((error: unknown) => {
    shared.delete(url);
    throw error;
  });
  link.hold(true);
  try {
    return await work(link);
  } finally {
    if (--entry.users === 0) {
      link.hold(false);
      entry.idle = setTimeout(() => {
        shared.delete(url);
        link.close();
      }, IDLE_MS).unref();
    }
  }
}
