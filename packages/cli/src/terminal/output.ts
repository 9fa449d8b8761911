import { fstatSync } from 'node:fs';
import { isatty } from 'node:tty';
import { errorCode, exitCodeOf, stoppedBy } from '@errand/api';
import { inertInCiLog, inertInTerminal, inertJson } from './inert.ts';

export type Tone = 'dim' | 'red' | 'yellow' | 'green';
type Paint = (tone: Tone, text: string) => string;

const CLEAR_LINE = '\r\x1b[2K';

/** All that errand prints goes through here: the result to stdout, and the rest to stderr. */
export class Output {
  /** Set once stdout can't be written, since the result was then not delivered. */
  lostExitCode: number | undefined;
  /** Whether stderr can show a line that changes. */
  readonly isLive: boolean;
  readonly #inCi: boolean;
  readonly #paint: Paint;
  #status = '';
  #isAsking = false;

  static async open(env: NodeJS.ProcessEnv): Promise<Output> {
    const inCi = ['CI', 'GITHUB_ACTIONS', 'TF_BUILD', 'TEAMCITY_VERSION'].some(
      (name) => !/^(|0|false)$/i.test(env[name] ?? ''),
    );
    const isTerminal = isatty(2) && env.TERM !== 'dumb';
    const chalk = isTerminal && !env.NO_COLOR ? (await import('chalk')).chalkStderr : undefined;
    return new Output(isTerminal && !inCi, inCi, (tone, text) => chalk?.[tone](text) ?? text);
  }

  private constructor(isLive: boolean, inCi: boolean, paint: Paint) {
    this.isLive = isLive;
    this.#inCi = inCi;
    this.#paint = paint;
  }

  /** A file gets the text exactly. Anything else may be a terminal or a log. */
  text(text: string): Promise<void> {
    const shown = fstatSync(1).isFile() ? text : this.#inert(text);
    return this.#deliver(shown.endsWith('\n') ? shown : `${shown}\n`);
  }

  json(value: unknown, indent?: number): Promise<void> {
    return this.#deliver(`${inertJson(value, indent)}\n`);
  }

  say(text: string, tone?: Tone): void {
    const line = this.#inert(text);
    this.#aside(`${this.#status && CLEAR_LINE}${tone ? this.#paint(tone, line) : line}\n${this.#status}`);
  }

  /** Replaces the changing line at the foot of a live stderr; '' removes it. */
  status(text: string): void {
    if (!this.isLive || this.#isAsking || (!text && !this.#status)) return;
    // A wide character takes two columns, and a line that wraps can't be cleared.
    const fitted = this.#inert(text)
      .replace(/[\u1100-\u{10ffff}]/gu, '?')
      .slice(0, (process.stderr.columns || 80) - 1);
    this.#status = fitted && this.#paint('dim', fitted);
    this.#aside(CLEAR_LINE + this.#status);
  }

  /** Keeps the changing line off the screen while a question is on it. */
  async asking<T>(question: () => Promise<T>): Promise<T> {
    this.status('');
    this.#isAsking = true;
    try {
      return await question();
    } finally {
      this.#isAsking = false;
    }
  }

  #inert(text: string): string {
    return this.#inCi ? inertInCiLog(inertInTerminal(text)) : inertInTerminal(text);
  }

  #aside(text: string): void {
    quietened(process.stderr).write(text);
  }

  /** Resolves once the text has left the process, so that a slow reader gets all of it. */
  async #deliver(text: string): Promise<void> {
    if (this.lostExitCode !== undefined) return;
    this.status('');
    const error = await new Promise((resolve) => quietened(process.stdout).write(text, resolve));
    if (!error || this.lostExitCode !== undefined) return;
    const readerLeft = errorCode(error) === 'EPIPE';
    const message = `Can't write the result (${errorCode(error)}). If it was a run's, /run status last shows it.`;
    this.lostExitCode = exitCodeOf(readerLeft ? stoppedBy('SIGPIPE').failure : { kind: 'storage', message });
    if (!readerLeft) this.say(`errand: ${message}`, 'red');
  }
}

/** Without a listener, a failed write would end the process with a stack trace. */
function quietened(stream: NodeJS.WriteStream): NodeJS.WriteStream {
  return stream.listenerCount('error') > 0 ? stream : stream.on('error', () => {});
}
