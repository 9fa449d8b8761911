import { BrokenFileError } from '@errand/core';

/** An agent file's syntax, before any meaning is given to it. */
export interface AgentDocument {
  fields: Map<string, unknown>;
  body: string;
  /** The lines that other tools' parsers would reject. */
  recovered: number[];
  lineOf(key: string): number;
}

/** Finds the line of a key at the top, in YAML or TOML. */
export function keyLines(lines: readonly string[], first: number): (key: string) => number {
  const keys = lines.map((line) => /^\[*["']?([\w-]+)["']?\s*[:=.\]]/.exec(line)?.[1]);
  const found = new Map(keys.map((key, index) => [key, first + index] as const).reverse());
  return (key) => found.get(key) ?? 1;
}

export async function parseToml(text: string, path: string): Promise<AgentDocument> {
  const { parse } = await import('smol-toml');
  try {
    const fields = new Map(Object.entries(parse(text)));
    return { fields, body: '', recovered: [], lineOf: keyLines(text.split('\n'), 1) };
  } catch (error) {
    const { message, line = 1 } = error as Error & { line?: number };
    throw new BrokenFileError(path, `not valid TOML (${message.split('\n')[0]?.replace(/^.*?: /, '')})`, line);
  }
}
