import { costLimit, countLimit, MODES, toolList } from '@errand/core';
import type { FromSchema } from 'json-schema-to-ts';

export const ROLE_NAMES = [
  'explore',
  'research',
  'code',
  'documentor',
  'evaluate',
  'sanity_check',
  'review',
  'vision',
  'orchestrator',
] as const;

const text = { type: 'string', minLength: 1 } as const;

const subagent = {
  type: 'object',
  required: ['systemPrompt'],
  properties: {
    version: { const: 1 },
    name: text,
    profile: { ...text, description: 'Without one, the default profile runs it.' },
    model: { ...text, description: 'Without a profile, an alias that the modelProfiles setting maps to one.' },
    timeoutSeconds: { type: 'number', exclusiveMinimum: 0, maximum: 2_000_000 },
    mode: { enum: ['manual', 'auto'] },
    systemPrompt: text,
    createdAt: text,
    updatedAt: text,
    description: { type: 'string' },
    generatedFrom: { ...text, description: 'In auto mode, the text that the prompt was written from.' },
    tools: toolList,
    maxTurns: countLimit,
    maxTokens: countLimit,
    maxCost: costLimit,
    permissions: { enum: MODES, description: 'Applies only where it is narrower than the mode of the task.' },
    deny: toolList,
    mcpServers: {
      type: 'array',
      items: text,
      description: 'The MCP servers, of those in the settings, whose tools it gets.',
    },
    outputSchema: { type: 'object' },
    role: { enum: ROLE_NAMES },
    isolated: { type: 'boolean', description: 'Whether it always works in a private copy.' },
    subagents: { type: ['array', 'string'], items: text, description: 'Whom it may delegate to; "*" is all.' },
    peers: { type: 'boolean', description: 'Whether it may exchange messages with agents of other runs.' },
  },
} as const;

export const schemas = { subagent } as const;

export type Subagent = FromSchema<typeof subagent>;
