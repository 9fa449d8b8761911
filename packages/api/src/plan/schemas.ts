import { countLimit, MODES, toolList } from '@errand/core';
import type { FromSchema } from 'json-schema-to-ts';

const text = { type: 'string', minLength: 1 } as const;
const texts = { type: 'array', items: text } as const;
const flag = { type: 'boolean' } as const;
const amount = { type: 'number' } as const;

/** What a plan or a step may carry. The names are those of `/task`'s options. */
const options = {
  agent: text,
  maxTurns: countLimit,
  maxTokens: countLimit,
  maxCost: amount,
  timeout: amount,
  profile: text,
  model: text,
  cwd: text,
  tools: toolList,
  input: texts,
  outputSchema: { type: ['string', 'object'] },
  failOn: texts,
  check: text,
  checkTimeout: amount,
  permissions: { enum: MODES },
  allow: toolList,
  deny: toolList,
  network: flag,
  env: texts,
  noSandbox: flag,
  isolated: flag,
  base: text,
  noMerge: flag,
  worker: text,
  project: text,
  context: { enum: ['fresh', 'fork'] },
  agentScope: { enum: ['user', 'project', 'both'] },
  confirmProjectAgents: flag,
} as const;

const step = {
  type: 'object',
  required: ['task'],
  properties: { ...options, id: text, task: text, needs: texts, when: text },
} as const;

const steps = { type: 'array', minItems: 1, items: step } as const;

const plan = {
  type: 'object',
  properties: {
    ...options,
    version: { const: 1 },
    name: { type: 'string' },
    description: { type: 'string' },
    task: text,
    tasks: steps,
    chain: steps,
    steps,
    concurrency: { type: 'integer', minimum: 1 },
    failFast: flag,
    background: flag,
    fork: text,
    action: { enum: ['launch', 'status', 'resume'] },
    runId: text,
    followUp: text,
  },
} as const;

export const schemas = { plan } as const;

export const PLAN_FIELDS = plan.properties;
export const STEP_FIELDS = step.properties;

export type PlanFile = FromSchema<typeof plan>;
export type PlanOptions = FromSchema<{ type: 'object'; additionalProperties: false; properties: typeof options }>;
