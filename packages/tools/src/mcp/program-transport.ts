import { type JSONRPCMessage, ReadBuffer, serializeMessage, type Transport } from '@modelcontextprotocol/client';
import { type PipedProgram, startProgram } from '../program.ts';
import type { Redactor } from '../secrets/redactor.ts';
import type { ProgramLaunch } from './launch.ts';

/** The library's own transport ends only the process that it started, which under npx or uvx is not the server. */
export class ProgramTransport implements Transport {
  onclose?: () => void;
  onerror?: (error: Error) => void;
  onmessage?: (message: JSONRPCMessage) => void;
  lastWords: () => string = () => '';
  readonly #launch: ProgramLaunch;
  readonly #redactor: Redactor;
  readonly #buffer = new ReadBuffer();
  #program: PipedProgram | undefined;
  #stopping: Promise<void> | undefined;

  constructor(launch: ProgramLaunch, redactor: Redactor) {
    this.#launch = launch;
    this.#redactor = redactor;
  }

  async start(): Promise<void> {
    this.#program = startProgram(this.#launch, this.#redactor);
    const { child, started, ended, lastWords } = this.#program;
    this.lastWords = lastWords;
    child.stdout.on('data', (chunk: Buffer) => this.#receive(chunk));
    void ended.then(() => this.close());
    await started;
  }

  #receive(chunk: Buffer): void {
    try {
      this.#buffer.append(chunk);
    } catch {
      this.lastWords = () => ' It sent a message that is too large. Ask for less.';
      void this.close();
    }
    for (;;) {
      try {
        const message = this.#buffer.readMessage();
        if (message === null) return;
        this.onmessage?.(message);
      } catch {
        // Some servers log to stdout as well.
      }
    }
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.#program?.child.stdin.write(serializeMessage(message));
  }

  close(): Promise<void> {
    this.#stopping ??= this.#stop();
    return this.#stopping;
  }

  async #stop(): Promise<void> {
    await this.#program?.close();
    this.onclose?.();
  }
}
