import { randomBytes } from 'node:crypto';
import { jsonOrNothing, MIB, UsageError, type Validator, violation } from '@errand/core';
import { type Link, PREFIX } from './link.ts';

export const MESSAGE_LIMIT: number = 64 * MIB;
const KEPT_SECONDS = 7 * 24 * 3600;
const TICK_MS = 250;
const TOKEN_LENGTH = 16;
const PAGE = 256;
const ATTENDED_MS = 2000;

/** It starts with a letter, since BullMQ refuses a job id that is a number. */
export const newToken = (): string =>
  `e${randomBytes(TOKEN_LENGTH / 2)
    .toString('hex')
    .slice(1)}`;

/** Appends only at the place that the writer expects. So a resent entry counts once, and a replaced writer not at all. */
const APPEND = `
if redis.call('LLEN', KEYS[1]) ~= tonumber(ARGV[1]) then
  return redis.call('LINDEX', KEYS[1], ARGV[1]) == ARGV[2] and 1 or 0
end
redis.call('RPUSH', KEYS[1], ARGV[2])
redis.call('EXPIRE', KEYS[1], ${KEPT_SECONDS})
redis.call('EXPIRE', KEYS[2], ${KEPT_SECONDS})
redis.call('PUBLISH', KEYS[1], '')
return 1`;

/** Reads on, unless the server no longer has what was read or written, as after a restart from an older save. */
const READ = `
local at = tonumber(ARGV[1])
if at > 0 and string.sub(redis.call('LINDEX', KEYS[1], at - 1) or '', 1, ${TOKEN_LENGTH}) ~= ARGV[2] then return 0 end
if redis.call('LLEN', KEYS[2]) < tonumber(ARGV[3]) then return 0 end
return redis.call('LRANGE', KEYS[1], at, at + ${PAGE - 1})`;

export function checked<T>(what: string, data: unknown, validate: Validator<T>): T {
  if (validate(data)) return data;
  const { path, problem } = violation(validate.errors);
  throw new UsageError(`${what} is not valid: ${path.join('.').slice(0, 200) || 'it'} ${problem}.`);
}

function parsed<T>(entry: string, validate: Validator<T[]>): T[] {
  const data = entry.length > MESSAGE_LIMIT ? undefined : jsonOrNothing(entry.slice(TOKEN_LENGTH));
  return checked('A message on the queue', data, validate);
}

/** One end of a job's two lists of messages. What is sent in one tick arrives together or not at all. */
export class Wire<In, Out> {
  /** Set once this end has been replaced, or the lists have been removed or lost. */
  isCut = false;
  readonly #link: Link;
  readonly #keys: [inward: string, outward: string];
  readonly #attendance: string;
  readonly #validate: Validator<In[]>;
  readonly #unlisten: () => void;
  #read = 0;
  #lastRead = '';
  #written = 0;
  #unsent: Out[] = [];
  #sending: Promise<void> = Promise.resolve();
  #isNudged = false;
  #wake: (() => void) | undefined;

  constructor(link: Link, job: string, reads: 'reports' | 'orders', validate: Validator<In[]>) {
    this.#link = link;
    this.#keys = [`${PREFIX}:${reads}:${job}`, `${PREFIX}:${reads === 'orders' ? 'reports' : 'orders'}:${job}`];
    this.#attendance = `${PREFIX}:caller:${job}`;
    this.#validate = validate;
    this.#unlisten = link.listen(this.#keys[0], this.nudge);
  }

  readonly nudge = (): void => {
    this.#isNudged = true;
    this.#wake?.();
  };

  /** Goes on from what this end's earlier holders sent, and returns that. */
  async takeOver(validate: Validator<Out[]>): Promise<Out[]> {
    const entries = await this.#link.redis.lrange(this.#keys[1], 0, -1);
    this.#written = entries.length;
    this.isCut = false;
    return entries.flatMap((entry) => parsed(entry, validate));
  }

  send(...messages: Out[]): Promise<void> {
    this.#unsent.push(...messages);
    this.#sending = this.#sending.then(() => this.#flush());
    return this.#sending;
  }

  async #flush(): Promise<void> {
    const messages = this.#unsent.splice(0);
    if (messages.length === 0 || this.isCut) return;
    const [inward, outward] = this.#keys;
    const entry = newToken() + JSON.stringify(messages);
    const answer = await this.#link.redis.eval(APPEND, 2, outward, inward, this.#written, entry).catch(() => 0);
    if (answer === 1) this.#written++;
    else {
      this.isCut = true;
      this.nudge();
    }
  }

  /** All that has come since the last call. */
  async receive(): Promise<In[]> {
    this.#isNudged = false;
    const entries = await this.#link.redis.eval(READ, 2, ...this.#keys, this.#read, this.#lastRead, this.#written);
    if (!Array.isArray(entries)) {
      this.isCut = true;
      return [];
    }
    this.#read += entries.length;
    this.#lastRead = entries.at(-1)?.slice(0, TOKEN_LENGTH) ?? this.#lastRead;
    const messages = entries.flatMap((entry: string) => parsed(entry, this.#validate));
    return entries.length === PAGE ? messages.concat(await this.receive()) : messages;
  }

  /** Resolves when there may be more to receive. */
  async pause(): Promise<void> {
    if (this.#isNudged) return;
    let timer: NodeJS.Timeout | undefined;
    await new Promise<void>((resolve) => {
      this.#wake = resolve;
      timer = setTimeout(resolve, TICK_MS);
    });
    clearTimeout(timer);
  }

  /** Says, for a moment, that the caller is there to answer. */
  async attend(): Promise<void> {
    await this.#link.redis.set(this.#attendance, '', 'PX', ATTENDED_MS);
  }

  async isAttended(): Promise<boolean> {
    return (await this.#link.redis.exists(this.#attendance)) === 1;
  }

  /** Cuts the other end too. */
  async remove(): Promise<void> {
    await this.#sending;
    await this.#link.redis.del(...this.#keys, this.#attendance);
  }

  close(): void {
    this.#unlisten();
    this.nudge();
  }
}
