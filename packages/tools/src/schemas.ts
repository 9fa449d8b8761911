const text = { type: 'string' } as const;

// These go out with every request, so they are terse, and use only keywords that every protocol takes.
export const schemas = {
  readArgs: {
    type: 'object',
    properties: { path: text, offset: { type: 'integer' }, limit: { type: 'integer' } },
    required: ['path'],
  },
  lsArgs: { type: 'object', properties: { path: text } },
  globArgs: { type: 'object', properties: { pattern: text, path: text }, required: ['pattern'] },
  grepArgs: { type: 'object', properties: { pattern: text, path: text, glob: text }, required: ['pattern'] },
  writeArgs: { type: 'object', properties: { path: text, content: text }, required: ['path', 'content'] },
  editArgs: {
    type: 'object',
    properties: { path: text, old_string: text, new_string: text, replace_all: { type: 'boolean' } },
    required: ['path', 'old_string', 'new_string'],
  },
  deleteArgs: { type: 'object', properties: { path: text }, required: ['path'] },
  moveArgs: { type: 'object', properties: { from: text, to: text }, required: ['from', 'to'] },
  bashArgs: { type: 'object', properties: { command: text, timeout: { type: 'integer' } }, required: ['command'] },
  giveUpArgs: { type: 'object', properties: { reason: text }, required: ['reason'] },
} as const;
