const text = { type: 'string' } as const;

export const schemas = {
  toolList: {
    type: 'array',
    minItems: 1,
    items: {
      type: 'object',
      required: ['name', 'description', 'parameters', 'readOnly'],
      properties: { name: text, description: text, parameters: { type: 'object' }, readOnly: { type: 'boolean' } },
    },
  },
} as const;
