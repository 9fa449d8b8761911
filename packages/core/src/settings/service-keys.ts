import type { FromSchema } from 'json-schema-to-ts';

const text = { type: 'string', minLength: 1 } as const;
const words = { type: 'array', items: { type: 'string' } } as const;
const variables = { type: 'object', additionalProperties: { type: 'string' } } as const;
const milliseconds = { type: 'integer', minimum: 1, maximum: 86_400_000 } as const;

const search = {
  type: 'object',
  required: ['backend'],
  properties: {
    backend: { enum: ['searxng', 'brave', 'kagi', 'google'] },
    url: { ...text, description: "SearXNG's address, or another for one of the hosted backends." },
    searxng_url: text,
    keyEnv: { ...text, description: 'The variable that holds the key, in place of the usual one.' },
  },
} as const;

const mcpServer = {
  type: 'object',
  properties: {
    command: text,
    args: words,
    env: variables,
    cwd: text,
    url: text,
    httpUrl: text,
    headers: variables,
    timeout: milliseconds,
  },
} as const;

const languageServer = {
  type: 'object',
  required: ['command', 'file_extensions'],
  properties: {
    enabled: { type: 'boolean' },
    command: text,
    args: words,
    env: variables,
    file_extensions: words,
    root_markers: words,
    initialization_options: { type: 'object' },
    timeout: milliseconds,
  },
} as const;

const taskIsolation = {
  type: 'object',
  additionalProperties: false,
  properties: {
    mode: { enum: ['worktree', 'fuse-overlay'] },
    setup: { ...text, description: 'A command that prepares each private copy, such as npm ci.' },
    setupTimeout: { type: 'number', exclusiveMinimum: 0, description: 'In seconds.' },
  },
} as const;

/** The settings that name an endpoint or a command. In a project's file they count only once it is trusted. */
export const serviceKeys = {
  search,
  taskIsolation,
  mcpServers: { type: 'object', additionalProperties: mcpServer },
  lsp: {
    type: 'object',
    properties: { enabled: { type: 'boolean' }, servers: { type: 'object', additionalProperties: languageServer } },
  },
} as const;

export type SearchBackend = FromSchema<typeof search>;
export type McpServer = FromSchema<typeof mcpServer>;
export type LanguageServer = FromSchema<typeof languageServer>;
