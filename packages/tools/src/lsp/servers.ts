import { existsSync, lstatSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { errorMessage, isInside, type LanguageServer } from '@errand/core';
import type { Sandbox } from '../sandbox/sandbox.ts';
import { ripgrep } from '../search/ripgrep.ts';
import type { ToolSetup } from '../setup.ts';
import { type ToolContext, ToolError } from '../tool.ts';
import { handles, Session, type Snapshot } from './session.ts';
import { type Source, sourceIfReadable } from './source.ts';

/** In a repository of many packages, each root has a server of its own. */
const MOST_RUNNING = 4;

/** One step's language servers. Its methods are for one call at a time. */
export class Servers {
  readonly #setup: ToolSetup;
  readonly #sandbox: Sandbox;
  /** By server and root, with the one used last at the end. */
  readonly #sessions = new Map<string, Session>();
  /** A server that can't start is not tried again. */
  readonly #failures = new Map<string, unknown>();

  constructor(setup: ToolSetup, sandbox: Sandbox) {
    this.#setup = setup;
    this.#sandbox = sandbox;
  }

  /** Whether the server that was used last is in the middle of some work. */
  get isBusy(): boolean {
    return [...this.#sessions.values()].at(-1)?.connection.isBusy ?? false;
  }

  /** The server for a file, which has that file open and knows of every change so far. */
  async sessionFor(source: Source, context: ToolContext): Promise<Session> {
    const [name, settings] = this.#serverFor(source.path) ?? [];
    if (name === undefined || !settings) {
      const known = [...this.#setup.services.languageServers.values()]
        .flatMap((server) => server.file_extensions)
        .join(', ');
      throw new ToolError(`No language server takes ${source.name}, only ${known}. Use grep and read.`);
    }
    const root = rootOf(source.path, settings, context.cwd);
    const key = `${name}\0${root}`;
    const snapshot = await snapshotOf(context);
    let session = this.#sessions.get(key);
    this.#sessions.delete(key);
    if (!session || session.connection.isLost || !session.catchUp(snapshot, context)) {
      await session?.connection.stop();
      await this.close(MOST_RUNNING - 1);
      session = new Session(await this.#start(name, settings, root, context.signal), settings, snapshot);
    }
    this.#sessions.set(key, session);
    session.show(source);
    return session;
  }

  /** For each server, a file that mentions the text. Some servers know of no project until one of its files is open. */
  async filesMentioning(text: string, context: ToolContext): Promise<Source[]> {
    const waiting = new Set(this.#setup.services.languageServers.keys());
    const found: Source[] = [];
    for await (const path of files(
      ['--files-with-matches', '--fixed-strings', '--ignore-case', `--regexp=${text}`],
      context,
    )) {
      const [server] = this.#serverFor(path) ?? [];
      if (server === undefined || !waiting.has(server)) continue;
      const source = sourceIfReadable(path, context);
      if (!source) continue;
      found.push(source);
      waiting.delete(server);
      if (waiting.size === 0) break;
    }
    return found;
  }

  async tryEach(signal: AbortSignal): Promise<void> {
    for (const [name, settings] of this.#setup.services.languageServers)
      await (await this.#start(name, settings, this.#setup.cwd, signal)).stop();
  }

  async close(keep = 0): Promise<void> {
    const oldest = [...this.#sessions].slice(0, Math.max(0, this.#sessions.size - keep));
    for (const [key] of oldest) this.#sessions.delete(key);
    await Promise.all(oldest.map(([, session]) => session.connection.stop()));
  }

  /** Where several take a file, the last one defined has it. */
  #serverFor(path: string): [name: string, settings: LanguageServer] | undefined {
    return [...this.#setup.services.languageServers].findLast(([, server]) => handles(server, path));
  }

  async #start(
    name: string,
    settings: LanguageServer,
    root: string,
    signal: AbortSignal,
  ): Promise<Session['connection']> {
    const key = `${name}\0${root}`;
    if (this.#failures.has(key)) throw this.#failures.get(key);
    const { Connection } = await import('./connection.ts');
    const program = await this.#sandbox.start([settings.command, ...(settings.args ?? [])], {
      env: settings.env ?? {},
    });
    const connection = new Connection(name, settings, program, this.#setup.redactor);
    try {
      await connection.initialize(root, signal);
      return connection;
    } catch (error) {
      await connection.stop();
      if (!signal.aborted) this.#setup.warn(`${errorMessage(error)} Check its entry in "lsp.servers".`);
      this.#failures.set(key, error);
      throw error;
    }
  }
}

/** The nearest folder that holds a root marker, within the workspace. */
function rootOf(path: string, { root_markers = [] }: LanguageServer, cwd: string): string {
  for (let folder = dirname(path); folder !== cwd && isInside(cwd, folder); folder = dirname(folder)) {
    if (root_markers.some((marker) => existsSync(join(folder, marker)))) return folder;
  }
  return cwd;
}

async function* files(flags: readonly string[], context: ToolContext): AsyncIterable<string> {
  const workspace = { path: context.cwd, name: '.' };
  for await (const name of ripgrep([...flags, '--glob=!node_modules'], workspace, '\0', context))
    yield join(context.cwd, name);
}

async function snapshotOf(context: ToolContext): Promise<Snapshot> {
  const snapshot = new Map<string, string>();
  for await (const path of files(['--files'], context)) {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (stats) snapshot.set(path, `${stats.ctimeMs} ${stats.size} ${stats.ino}`);
  }
  return snapshot;
}
