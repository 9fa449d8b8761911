import { dirname, isAbsolute, join } from 'node:path';
import { Ajv } from 'ajv';
import standaloneCode from 'ajv/dist/standalone/index.js';
import { build, type Plugin } from 'rolldown';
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

/** An error of these keywords depends on nothing in the data but its path. */
const PLAIN_ERROR: RegExp =
  /\{instancePath:(instancePath\+"[^"]*"),(keyword:"(?:type|minLength|minimum|maximum)",params:\{[^{}]*\},message:"[^"]*")\}/g;

/** ajv spells out each error where it arises, which is half of its code. Nothing reads an error's schemaPath. */
function withSharedErrors(code: string): string {
  const kinds: string[] = [];
  const calls = code.replace(/schemaPath:"[^"]*",/g, '').replace(PLAIN_ERROR, (_, path: string, kind: string) => {
    if (!kinds.includes(kind)) kinds.push(kind);
    return `errorOfKind${kinds.indexOf(kind)}(${path})`;
  });
  const makers = kinds.map(
    (kind, index) => `function errorOfKind${index}(instancePath){return {instancePath,${kind}}}`,
  );
  return [calls, ...makers].join('\n');
}

/** The file is bundled first, since importing it would compile and run the whole of each package that it names. */
async function readSchemas(file: string): Promise<Record<string, object>> {
  const { output } = await build({
    input: file,
    platform: 'node',
    external: (id) => !isAbsolute(id) && !/^(\.|@errand\/)/.test(id),
    treeshake: { moduleSideEffects: false },
    write: false,
  });
  return (await import(`data:text/javascript,${encodeURIComponent(output[0].code)}`)).schemas;
}

/** Replaces each `validators.ts` with ajv's generated code for the `schemas.ts` beside it. */
export function precompiledValidators(): Plugin {
  return {
    name: 'precompiled-validators',
    load: {
      filter: { id: /[\\/]src[\\/](.*[\\/])?validators\.ts$/ },
      async handler(id: string): Promise<string | undefined> {
        if (id.includes('node_modules')) return undefined;
        const schemas = await readSchemas(join(dirname(id), 'schemas.ts'));
        const ajv = new Ajv({
          ...AJV_OPTIONS,
          schemas: withReferences(schemas),
          inlineRefs: false,
          code: { source: true, esm: true },
        });
        const names = Object.keys(schemas);
        const code = standaloneCode(ajv, Object.fromEntries(names.map((name) => [name, name])));
        return `${withSharedErrors(code)}\nexport const validators = { ${names.join(', ')} };`;
      },
    },
  };
}
