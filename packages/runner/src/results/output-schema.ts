import { DOCUMENT_LIMIT, parseJson, readText, UsageError } from '@errand/core';
import type { Tool } from '@errand/tools';
import type { Failure } from '../outcome.ts';

export type Schema = Record<string, unknown>;

export type SchemaSource = { path: string } | { name: string; schema: Schema };

export interface OutputSchema {
  /** `submit`, through which the agent hands in its data. */
  tool: Tool;
  /** What is wrong with the data, in words for the agent. */
  problems(data: unknown): string | undefined;
  /** The failure that `--fail-on` makes of valid data, if any. */
  verdict(data: unknown): Failure | null;
}

export function readSchemaFile(path: string): Promise<Schema> {
  const isObject = (data: unknown): boolean => typeof data === 'object' && data !== null && !Array.isArray(data);
  return parseJson<Schema>(readText(path, DOCUMENT_LIMIT), path, (data) =>
    isObject(data) ? undefined : { path: [], problem: 'must be a JSON Schema object' },
  );
}

/** ajv is loaded only here, for a user's own schema. */
export async function loadOutputSchema(source: SchemaSource, failOn: readonly string[] = []): Promise<OutputSchema> {
  const [name, schema] =
    'path' in source ? [source.path, await readSchemaFile(source.path)] : [source.name, source.schema];
  const { compileSchema } = await import('./compile-schema.ts');
  const { gate } = await import('./fail-on.ts');
  const { submitTool } = await import('./submit.ts');
  const compiled = await compileSchema(schema).catch((error: Error) => {
    throw new UsageError(`The output schema in ${name} can't be used: ${error.message}. Mend it.`);
  });
  const gates = failOn.map((text) => gate(text, compiled));
  return {
    tool: submitTool(schema, compiled.problems),
    problems: compiled.problems,
    verdict(data) {
      const message = gates.map((closed) => closed(data)).find(Boolean);
      return message ? { kind: 'fail_on', message } : null;
    },
  };
}
