import { Ajv, type Options } from 'ajv';
import type { FromSchema, JSONSchema } from 'json-schema-to-ts';
import type { Validator } from './validator.ts';

export const AJV_OPTIONS: Options = { allowUnionTypes: true, unicode: false, logger: false };

/**
 * Call this only as `export const validators = compileAll(schemas)` in a `validators.ts` beside a `schemas.ts`.
 * The build replaces each such file with precompiled code, because loading ajv costs more than a whole command.
 */
export function compileAll<S extends Record<string, JSONSchema>>(
  schemas: S,
): { [K in keyof S]: Validator<FromSchema<S[K]>> } {
  const ajv = new Ajv(AJV_OPTIONS);
  const entries = Object.entries(schemas).map(([name, schema]) => [name, ajv.compile(schema)]);
  return Object.fromEntries(entries);
}
