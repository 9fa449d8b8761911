import { basename } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { LanguageServer } from '@errand/core';
import type { ToolContext } from '../tool.ts';
import type { Connection } from './connection.ts';
import { languageOf, type Source, sourceIfReadable } from './source.ts';

/** For each file of the workspace, by absolute path, a text that differs once the file has changed. */
export type Snapshot = ReadonlyMap<string, string>;

const MOST_CHANGES = 50;
const CHANGED = 2;
const CONFIGURATION: RegExp = /\.(jsonc?|toml|mod|work|cfg|ini|gradle|csproj)$|^pom\.xml$/;

export function handles({ file_extensions }: LanguageServer, path: string): boolean {
  return file_extensions.some((ending) => path.toLowerCase().endsWith(ending.toLowerCase().replace(/^\*?\.?/, '.')));
}

/** What one running server has been told of the files. */
export class Session {
  readonly connection: Connection;
  readonly #settings: LanguageServer;
  readonly #open = new Map<string, string>();
  #snapshot: Snapshot;
  #version = 0;

  constructor(connection: Connection, settings: LanguageServer, snapshot: Snapshot) {
    this.connection = connection;
    this.#settings = settings;
    this.#snapshot = snapshot;
  }

  /**
   * Hands over the text of each file that changed, since a server's own watching lags. Returns false when only a new
   * start is sure to be right: the protocol has no way to know that a server has taken in a new layout or configuration.
   */
  catchUp(now: Snapshot, context: ToolContext): boolean {
    const before = this.#snapshot;
    this.#snapshot = now;
    const changed = [...new Set([...before.keys(), ...now.keys()])].filter(
      (path) => before.get(path) !== now.get(path),
    );
    const own = changed.filter((path) => handles(this.#settings, path));
    const isConfiguration = (name: string): boolean =>
      CONFIGURATION.test(name) || (this.#settings.root_markers ?? []).includes(name);
    if (changed.some((path) => isConfiguration(basename(path)))) return false;
    if (own.length > MOST_CHANGES || own.some((path) => !before.has(path))) return false;
    for (const path of new Set([...own, ...this.#open.keys()])) {
      const source = sourceIfReadable(path, context);
      if (!source) return false;
      this.show(source);
    }
    const changes = own.map((path) => ({ uri: pathToFileURL(path).href, type: CHANGED }));
    if (changes.length > 0) this.connection.notify('workspace/didChangeWatchedFiles', { changes });
    return true;
  }

  /** Returns the version that the server now has, or a later one. */
  show(source: Source): number {
    const { path, uri, text } = source;
    if (this.#open.get(path) === text) return this.#version;
    // Every server takes a close and an open, whichever kind of change it asks for.
    this.hide(source);
    this.#open.set(path, text);
    const textDocument = { uri, languageId: languageOf(path), version: ++this.#version, text };
    this.connection.notify('textDocument/didOpen', { textDocument });
    return this.#version;
  }

  hide({ path, uri }: Source): void {
    if (this.#open.delete(path)) this.connection.notify('textDocument/didClose', { textDocument: { uri } });
  }
}
