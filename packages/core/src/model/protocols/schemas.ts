const count = { type: ['number', 'null'] } as const;

const optional = <P extends object>(properties: P): { type: readonly ['object', 'null']; properties: P } => ({
  type: ['object', 'null'],
  properties,
});

/** The parts of a chat reply that reach the SDK as the server wrote them. */
const chatReply = {
  type: 'object',
  properties: {
    content: { type: 'array', items: { type: 'object', required: ['type'], properties: { type: { type: 'string' } } } },
    tool_calls: {
      type: 'array',
      items: {
        type: 'object',
        properties: {
          extra_content: optional({ google: optional({ thought_signature: { type: ['string', 'null'] } } as const) }),
        },
      },
    },
    usage: optional({
      prompt_tokens: count,
      completion_tokens: count,
      prompt_tokens_details: optional({ cached_tokens: count }),
    }),
  },
} as const;

export const schemas = { chatReply } as const;
