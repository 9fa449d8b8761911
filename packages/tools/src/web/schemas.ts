const text = { type: 'string' } as const;

export const schemas = {
  fetchUrlArgs: { type: 'object', properties: { url: text, offset: { type: 'integer' } }, required: ['url'] },
  webSearchArgs: { type: 'object', properties: { query: text }, required: ['query'] },
} as const;
