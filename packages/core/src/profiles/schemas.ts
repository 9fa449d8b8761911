import type { FromSchema } from 'json-schema-to-ts';
import { settingKeys, toolList } from './setting-keys.ts';

const name = { type: 'string', minLength: 1 } as const;
export const RESERVED_KEYS = ['__proto__', 'constructor', 'prototype'] as const;
const propertyNames = { not: { enum: RESERVED_KEYS } } as const;

export const modelParams = { type: 'object', propertyNames } as const;

export const ephemeralSettings = {
  type: 'object',
  propertyNames,
  properties: {
    ...settingKeys,
    apiKey: name,
    'api-key': name,
    apiKeyfile: name,
    'api-keyfile': name,
    'disabled-tools': toolList,
  },
} as const;

/** LLxprt Code allows buckets only with the type `oauth`, so that is written whatever they hold. */
export const auth = {
  type: 'object',
  properties: { type: { enum: ['oauth', 'apikey'] }, buckets: { type: 'array', items: name } },
} as const;

const modelProfile = {
  type: 'object',
  required: ['provider', 'model'],
  properties: {
    version: { const: 1 },
    type: { enum: ['standard', 'model'] },
    provider: name,
    model: name,
    modelParams,
    ephemeralSettings,
    auth,
  },
} as const;

export const POLICIES = ['roundrobin', 'failover'] as const;

const balancerProfile = {
  type: 'object',
  required: ['type', 'policy', 'profiles'],
  properties: {
    version: { const: 1 },
    type: { const: 'loadbalancer' },
    policy: { enum: POLICIES },
    profiles: { type: 'array', minItems: 1, items: name },
    contextLimit: settingKeys['context-limit'],
    modelParams,
    ephemeralSettings,
  },
} as const;

export const schemas = { modelProfile, balancerProfile, ephemeralSettings } as const;

export type ProfileSettings = FromSchema<typeof ephemeralSettings>;
export type ModelProfile = FromSchema<typeof modelProfile>;
export type BalancerProfile = FromSchema<typeof balancerProfile>;
export type Profile = ModelProfile | BalancerProfile;
