import { pathToFileURL } from 'node:url';
import { Ajv } from 'ajv';
import standaloneCode from 'ajv/dist/standalone/index.js';
import type { Plugin } from 'rolldown';
import { AJV_OPTIONS } from '../../packages/core/src/schema/compile.ts';

/** A schema that is part of another in the same file is compiled once, and called from there. */
function withReferences(schemas: Record<string, object>): Record<string, object> {
  const names = new Map(Object.entries(schemas).map(([name, schema]) => [schema as unknown, name]));
  const referring = (schema: object): object =>
    JSON.parse(
      JSON.stringify(schema, (_, part) => (part !== schema && names.has(part) ? { $ref: names.get(part) } : part)),
    );
  return Object.fromEntries(Object.entries(schemas).map(([name, schema]) => [name, referring(schema)]));
}

/** Replaces each `validators.ts` with ajv's generated code for the `schemas.ts` beside it. */
export function precompiledValidators(): Plugin {
  return {
    name: 'precompiled-validators',
    load: {
      filter: { id: /[\\/]src[\\/](.*[\\/])?validators\.ts$/ },
      async handler(id: string): Promise<string | undefined> {
        if (id.includes('node_modules')) return undefined;
        const { schemas }: { schemas: Record<string, object> } = await import(
          new URL('schemas.ts', pathToFileURL(id)).href
        );
        const ajv = new Ajv({
          ...AJV_OPTIONS,
          schemas: withReferences(schemas),
          inlineRefs: false,
          code: { source: true, esm: true },
        });
        const names = Object.keys(schemas);
        const code = standaloneCode(ajv, Object.fromEntries(names.map((name) => [name, name])));
        // Nothing reads an error's schemaPath.
        return `${code.replace(/schemaPath:"[^"]*",/g, '')}\nexport const validators = { ${names.join(', ')} };`;
      },
    },
  };
}
