import type { ErrandOptions, ModelDraft, RunOptions, SubagentDraft, TaskOptions } from './types.ts';

const closed = { type: 'object', additionalProperties: false } as const;
const text = { type: 'string' } as const;
const texts = { type: 'array', items: text } as const;
const flag = { type: 'boolean' } as const;
const amount = { type: 'number' } as const;
/** JSON Schema has no word for a function or a signal. */
const code = {} as const;

const run = {
  maxTurns: amount,
  maxTokens: amount,
  maxCost: amount,
  timeout: amount,
  profile: text,
  model: text,
  team: text,
  orchestration: { enum: ['low', 'standard'] },
  concurrency: amount,
  failFast: flag,
  permissions: text,
  allow: texts,
  deny: texts,
  network: flag,
  env: texts,
  noSandbox: flag,
  checkTimeout: amount,
  queue: text,
  signal: code,
  approve: code,
  customTools: { type: 'object' },
} as const satisfies Record<keyof RunOptions, object>;

const task = {
  ...run,
  cwd: text,
  tools: texts,
  inputs: {
    type: 'array',
    items: { anyOf: [{ ...closed, required: ['name', 'content'], properties: { name: text, content: code } }, text] },
  },
  outputSchema: { anyOf: [{ type: 'object' }, text] },
  failOn: texts,
  check: text,
  isolated: flag,
  base: text,
  worker: text,
  project: text,
  noMerge: flag,
  fork: text,
  step: text,
  projectRef: text,
  agentScope: { enum: ['user', 'project', 'both'] },
  confirmProjectAgents: flag,
  record: text,
} as const satisfies Record<keyof TaskOptions, object>;

const open = {
  cwd: text,
  env: { type: 'object' },
  onWarning: code,
  confirm: code,
} as const satisfies Record<keyof ErrandOptions, object>;

const model = {
  provider: text,
  model: text,
  baseUrl: text,
  keyEnv: text,
  set: texts,
} as const satisfies Record<keyof ModelDraft, object>;

const subagent = {
  profile: text,
  prompt: text,
  description: text,
  role: text,
  tools: texts,
  deny: texts,
  permissions: text,
  mcpServers: texts,
  subagents: { anyOf: [texts, text] },
  peers: flag,
  isolated: flag,
  maxTurns: amount,
  maxTokens: amount,
  maxCost: amount,
} as const satisfies Record<keyof SubagentDraft, object>;

/** The options of the library's methods. Their values are checked further where the CLI's are. */
export const schemas = {
  open: { ...closed, properties: open },
  task: { ...closed, properties: task },
  resume: { ...closed, properties: { ...run, message: text, step: text } },
  model: { ...closed, properties: model },
  subagent: { ...closed, properties: subagent },
} as const;
