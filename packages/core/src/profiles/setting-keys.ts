const text = { type: 'string', minLength: 1 } as const;
const milliseconds = { type: 'integer', minimum: -1, maximum: 2 ** 31 - 1 } as const;

export const toolList = { type: 'array', items: text } as const;

/** A positive whole number, or -1 for no limit. */
export const countLimit = { type: 'integer', minimum: -1, not: { const: 0 } } as const;

/** The keys of a profile's `ephemeralSettings` that errand acts on. `/set` takes its help from here. */
export const settingKeys = {
  'base-url': { ...text, description: "The server's URL." },
  'api-version': { ...text, description: 'Sent as the api-version query parameter (Azure).' },
  'auth-header': { ...text, description: 'The header that carries the bare key, such as api-key (Azure).' },
  'auth-key': { ...text, description: 'A key written into the profile. Read from files only; use /key.' },
  'auth-key-env': { ...text, description: 'The environment variable that holds the key.' },
  'auth-key-name': { ...text, description: 'The name of a key stored with /key.' },
  'auth-keyfile': { ...text, description: 'The file that holds the key.' },
  'requires-auth': { type: 'boolean', description: 'false sends no key; true refuses to run without one.' },
  'custom-headers': {
    type: 'object',
    additionalProperties: { type: 'string' },
    description: 'More request headers, as a JSON object. ${NAME} in a value is read from the environment.',
  },
  'user-agent': { ...text, description: 'Replaces the User-Agent header.' },
  maxTurnsPerPrompt: { ...countLimit, description: 'The turn limit: a positive whole number, or -1 for none.' },
  'tools.allowed': { ...toolList, description: 'The only tools that agents on this profile may use.' },
  'tools.disabled': { ...toolList, description: 'Tools that agents on this profile may not use.' },
  retries: { type: 'integer', minimum: 0, maximum: 100, description: 'Attempts in all, on each member in a turn.' },
  retrywait: { ...milliseconds, minimum: 0, description: 'Milliseconds before the first retry; then it doubles.' },
  'stream-first-response-timeout-ms': {
    ...milliseconds,
    description: 'Milliseconds to wait for the start of a reply; 0 or -1 for no limit.',
  },
  'stream-idle-timeout-ms': {
    ...milliseconds,
    description: 'Milliseconds of silence allowed within a reply; 0 or -1 for no limit.',
  },
  'reasoning.enabled': { type: 'boolean', description: 'Asks the model to reason, or not to.' },
  'reasoning.effort': {
    type: 'string',
    enum: ['minimal', 'low', 'medium', 'high', 'xhigh', 'max'],
    description: 'How hard the model reasons.',
  },
  'reasoning.budgetTokens': {
    type: 'integer',
    minimum: 0,
    description: 'Tokens allowed for reasoning (Anthropic, Gemini).',
  },
  'reasoning.adaptiveThinking': { type: 'boolean', description: 'Lets the model choose its own budget (Anthropic).' },
} as const;

export type SettingKey = keyof typeof settingKeys;

/** Other spellings that LLxprt Code accepts. */
export const SETTING_ALIASES: ReadonlyMap<string, SettingKey> = new Map([
  ['apiKey', 'auth-key'],
  ['api-key', 'auth-key'],
  ['apiKeyfile', 'auth-keyfile'],
  ['api-keyfile', 'auth-keyfile'],
  ['disabled-tools', 'tools.disabled'],
]);

/** Where a key comes from, in order of precedence. */
export const KEY_SOURCES = ['auth-key', 'auth-key-name', 'auth-keyfile', 'auth-key-env'] as const;

/** What belongs to one server, and must never follow a change of provider to another. */
export const ENDPOINT_KEYS: readonly SettingKey[] = [
  ...KEY_SOURCES,
  'base-url',
  'api-version',
  'auth-header',
  'requires-auth',
  'custom-headers',
  'user-agent',
];
