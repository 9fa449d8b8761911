const trust = {
  type: 'object',
  required: ['version', 'files'],
  properties: {
    version: { const: 1 },
    files: {
      type: 'object',
      additionalProperties: { type: 'string' },
      description: 'The SHA-256 of each trusted file, by path.',
    },
  },
} as const;

export const schemas = { trust } as const;
