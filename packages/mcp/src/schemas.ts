import { TASK_CATEGORIES } from '@errand/api';

const closed = { type: 'object', additionalProperties: false } as const;
const agent_id = { type: 'string', description: 'As launch_agent returned it.' } as const;
const verbose = { type: 'boolean', description: "Add final_output, the agent's whole answer." } as const;

/** Each tool's parameters. The names can't hold a dash, since they become those of the validators. */
export const schemas = {
  launch: {
    ...closed,
    required: ['task_category', 'prompt'],
    properties: {
      task_category: { type: 'string', enum: TASK_CATEGORIES, description: 'The kind of task, which picks the model.' },
      prompt: { type: 'string', description: 'The task, with all that the agent needs to know. It sees nothing else.' },
      subagent: { type: 'string', description: 'A stored subagent. Leave it out for a general agent.' },
      provider: {
        type: 'string',
        description: "An override: a profile's provider, or its name. get_status lists them.",
      },
      model: { type: 'string', description: 'An override, which needs provider. No other model is used in its place.' },
      effort: {
        type: 'string',
        enum: ['low', 'medium', 'high', 'xhigh', 'max', 'ultracode'],
        description: 'An override of the reasoning effort, which needs provider and model.',
      },
      deadlock: {
        type: 'boolean',
        description: 'Set it only after two attempts at this same task have failed, to get the strongest model.',
      },
      cwd: { type: 'string', description: "The folder to work in, under the server's roots." },
      max_turns: { type: 'integer', minimum: 1, description: 'The most model replies.' },
      isolated: { type: 'boolean', description: 'Work in a private copy of the repository, and merge on success.' },
    },
  },
  poll: { ...closed, required: ['agent_id'], properties: { agent_id, verbose } },
  send: { ...closed, required: ['agent_id', 'message'], properties: { agent_id, message: { type: 'string' } } },
  wait: {
    ...closed,
    properties: {
      verbose,
      timeout_seconds: {
        type: 'number',
        exclusiveMinimum: 0,
        maximum: 900,
        description: '50 by default, since many hosts give up on a call at 60.',
      },
    },
  },
  kill: { ...closed, required: ['agent_id'], properties: { agent_id } },
  nothing: { ...closed, properties: {} },
  respond: {
    ...closed,
    required: ['agent_id', 'decision'],
    properties: {
      agent_id,
      request_id: { type: 'string', description: 'Without one, the oldest request is answered.' },
      decision: { type: 'string', enum: ['allow', 'deny'] },
      reason: { type: 'string', description: 'Told to the agent with a denial.' },
    },
  },
  orchestration: { ...closed, properties: { enabled: { type: 'boolean', description: 'Leave it out to ask.' } } },
  selection: {
    ...closed,
    properties: {
      mode: { type: 'string', enum: ['smart', 'user-approved-overrides'], description: 'Leave it out to ask.' },
    },
  },
} as const;
