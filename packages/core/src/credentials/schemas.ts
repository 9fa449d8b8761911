import type { FromSchema } from 'json-schema-to-ts';

const storedKey = {
  type: 'object',
  required: ['version', 'key'],
  properties: { version: { const: 1 }, key: { type: 'string', minLength: 1 } },
} as const;

export const schemas = { storedKey } as const;

export type StoredKey = FromSchema<typeof storedKey>;
