const text = { type: 'string' } as const;
const integer = { type: 'integer' } as const;

export const schemas = {
  positionArgs: { type: 'object', properties: { path: text, line: integer, column: integer, symbol: text } },
  fileArgs: { type: 'object', properties: { path: text }, required: ['path'] },
  symbolsArgs: { type: 'object', properties: { path: text, query: text } },
} as const;
