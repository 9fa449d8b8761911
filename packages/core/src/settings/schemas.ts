import type { FromSchema } from 'json-schema-to-ts';
import { ephemeralSettings, modelParams } from '../profiles/schemas.ts';
import { toolList } from '../profiles/setting-keys.ts';

/** The keys of `settings.json` that `/set` can change. */
export const generalKeys = {
  maxParallel: { type: 'integer', minimum: 1, maximum: 1024, description: 'Steps that run at a time.' },
  coreTools: { ...toolList, description: 'The only tools that any agent may use.' },
  excludeTools: { ...toolList, description: 'Tools that no agent may use.' },
} as const;

const foreground = {
  type: 'object',
  properties: {
    provider: { type: 'string' },
    model: { type: 'string' },
    modelParams,
    // A foreground turn limit that isn't valid falls through to the default, so any value loads.
    ephemeralSettings: { ...ephemeralSettings, properties: { ...ephemeralSettings.properties, maxTurnsPerPrompt: {} } },
  },
} as const;

const settings = {
  type: 'object',
  properties: { version: { const: 1 }, ...generalKeys, defaultProfile: { type: ['string', 'null'] }, foreground },
} as const;

export const schemas = { settings } as const;

export type Foreground = FromSchema<typeof foreground>;
export type Settings = FromSchema<typeof settings>;
