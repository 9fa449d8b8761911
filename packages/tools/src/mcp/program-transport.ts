import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { finished } from 'node:stream/promises';
import { errorCode } from '@errand/core';
import { type JSONRPCMessage, ReadBuffer, serializeMessage, type Transport } from '@modelcontextprotocol/client';
import { inGroup, type ProcessTree } from '../sandbox/process-tree.ts';
import { startWatchdog, type Watchdog } from '../sandbox/watchdog.ts';
import type { Redactor } from '../secrets/redactor.ts';
import { stderrTail, within } from '../server-failure.ts';
import type { ProgramLaunch } from './launch.ts';

type PipedTree = ProcessTree & { child: ChildProcessWithoutNullStreams };

const GRACE_MS = 500;

/** The library's own transport ends only the process that it started, which under npx or uvx is not the server. */
export class ProgramTransport implements Transport {
  onclose?: () => void;
  onerror?: (error: Error) => void;
  onmessage?: (message: JSONRPCMessage) => void;
  lastWords: () => string = () => '';
  readonly #launch: ProgramLaunch;
  readonly #redactor: Redactor;
  readonly #buffer = new ReadBuffer();
  #tree: PipedTree | undefined;
  #watchdog: Watchdog | undefined;
  #stopping: Promise<void> | undefined;

  constructor(launch: ProgramLaunch, redactor: Redactor) {
    this.#launch = launch;
    this.#redactor = redactor;
  }

  async start(): Promise<void> {
    const { argv, cwd, env } = this.#launch;
    const root = process.platform === 'win32' ? '' : mkdtempSync(join(tmpdir(), 'errand-mcp-'));
    if (root) this.#watchdog = startWatchdog(root, cwd);
    this.#tree = inGroup({ argv, env, stdio: ['pipe', 'pipe', 'pipe'] }, cwd, `${root}:1`) as PipedTree;
    const { child, ended } = this.#tree;
    this.#watchdog?.running(child.pid ? [child.pid] : []);
    this.lastWords = stderrTail(child.stderr, this.#redactor);
    child.stdout.on('data', (chunk: Buffer) => this.#receive(chunk));
    void ended.catch(() => {}).then(() => this.close());
    await once(child, 'spawn').catch((error: unknown) => {
      throw errorCode(error) === 'ENOENT' ? new Error(`the command "${argv[0]}" was not found`) : error;
    });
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
    this.#tree?.child.stdin.write(serializeMessage(message));
  }

  close(): Promise<void> {
    this.#stopping ??= this.#stop();
    return this.#stopping;
  }

  async #stop(): Promise<void> {
    if (this.#tree) {
      const { child, ended, stop } = this.#tree;
      const output = [child.stdout, child.stderr];
      child.stdin.end();
      await within(ended, GRACE_MS).catch(stop);
      await within(Promise.all(output.map((stream) => finished(stream, { writable: false }))), GRACE_MS).catch(
        () => {},
      );
      for (const stream of output) stream.destroy();
    }
    this.#watchdog?.running([]);
    await this.#watchdog?.finish();
    this.onclose?.();
  }
}
