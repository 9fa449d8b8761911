import type { FromSchema } from 'json-schema-to-ts';

const time = { type: 'number' } as const;
const times = { type: 'array', items: time } as const;

const health = {
  type: 'object',
  required: ['at', 'reason', 'waitUntil', 'avoidUntil', 'failures'],
  properties: {
    at: time,
    reason: { type: 'string' },
    waitUntil: { ...time, description: 'The end of its backoff. No request is sent before it.' },
    avoidUntil: { ...time, description: 'The end of its cooldown. Other members are preferred until then.' },
    failures: { ...times, description: 'When it recently failed, for the circuit breaker.' },
  },
} as const;

const throughput = {
  type: 'array',
  items: { type: 'object', required: ['minute', 'tokens'], properties: { minute: time, tokens: { type: 'number' } } },
} as const;

export const schemas = { health, throughput, requestTimes: times, position: { type: 'integer', minimum: 0 } } as const;

export type Health = FromSchema<typeof health>;
