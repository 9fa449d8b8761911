import { pathToFileURL } from 'node:url';
import { Ajv } from 'ajv';
import standaloneCode from 'ajv/dist/standalone/index.js';
import type { Plugin } from 'rolldown';
import { AJV_OPTIONS } from '../../packages/core/src/schema/compile.ts';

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
        const ajv = new Ajv({ ...AJV_OPTIONS, schemas, code: { source: true, esm: true } });
        const names = Object.keys(schemas);
        const code = standaloneCode(ajv, Object.fromEntries(names.map((name) => [name, name])));
        return `${code}\nexport const validators = { ${names.join(', ')} };`;
      },
    },
  };
}
