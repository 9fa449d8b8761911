import { sameName, shortened, textOrJson, UsageError } from '@errand/core';
import { Denial, defineTool, type Tool, type ToolContext, ToolError, type ToolResult } from '@errand/tools';
import type { StepRecord } from '../records/record.ts';
import type { StepContext } from '../step.ts';
import type { Family, Order } from './family.ts';
import { schemas, type TaskArguments } from './schemas.ts';
import { validators } from './validators.ts';

const WAIT_SECONDS = 900;
const BRIEF = {
  deliverable: 'Deliverable',
  constraints: 'Constraints',
  success_criteria: 'Success criteria',
  checks: 'Checks',
  behaviour_prompts: 'Directions',
} as const;

export interface Mandate {
  /** Whom the lead may delegate to. */
  roster: readonly { name: string; description?: string | undefined; seesImages?: boolean | undefined }[];
  /** The profiles that the user lets a lead choose for a child. */
  profiles: readonly string[];
  /** Likewise the workers. */
  workers: readonly string[];
  maxChildren: number;
  maxFollowUps: number;
}

function orderOf(args: TaskArguments, { roster, profiles, workers }: Mandate, call: string): Order {
  const { subagent_name: name = args.type, goal_prompt: goal, objective, context, model, worker } = args;
  if (!name || !(goal ?? objective)?.trim()) throw new ToolError('Call again with subagent_name and goal_prompt.');
  const agent = roster.find((one) => sameName(one.name, name));
  if (!agent)
    throw new Denial(`You may not delegate to "${name}". Your subagents: ${roster.map((one) => one.name).join(', ')}.`);
  if (model !== undefined && !profiles.some((allowed) => sameName(allowed, model))) {
    throw new Denial(
      `You may not choose the model "${model}". ${profiles.length > 0 ? `The user allows: ${profiles.join(', ')}.` : 'Leave it out.'}`,
    );
  }
  if (worker !== undefined && !workers.some((allowed) => sameName(allowed, worker)))
    throw new Denial(`You may not choose the worker "${worker}". The user allows: ${workers.join(', ') || 'none'}.`);
  const sections = Object.entries(BRIEF).flatMap(([key, title]) => {
    const lines = [args[key as keyof typeof BRIEF] ?? []].flat();
    return lines.length > 0 ? `${title}:\n${lines.map((line) => `- ${line}`).join('\n')}` : [];
  });
  const isBackground = typeof context === 'string' && !['fork', 'fresh'].includes(context);
  return {
    agent: agent.name,
    task: [goal, objective, isBackground && `Context:\n${context}`, ...sections].filter(Boolean).join('\n\n'),
    maxTurns: args.max_turns,
    tools: args.tool_whitelist,
    variables:
      typeof context === 'object'
        ? Object.fromEntries(Object.entries(context).map(([key, value]) => [key, textOrJson(value)]))
        : undefined,
    outputs: args.expected_outputs ?? args.output_spec,
    profile: model,
    worker,
    base: args.base_commit,
    ...(context === 'fork' ? { forksAt: call } : { seesImages: agent.seesImages }),
  };
}

async function outcome(
  family: Family,
  child: string,
  isAsync: boolean,
  seconds: number = WAIT_SECONDS,
): Promise<ToolResult> {
  const report = isAsync ? undefined : await family.waitFor(child, seconds);
  return {
    text:
      report ??
      JSON.stringify({
        agent_id: child,
        status: 'running',
        note: 'Its report will come as a message. Go on, or end your turn to wait for it.',
      }),
  };
}

/** A child that has ended and whose report its lead has had. */
function settledChild(family: Family, id: string): StepRecord {
  const child = family.child(id);
  if (!child) {
    const ids = family.children().map((one) => one.id);
    throw new ToolError(`You have no subagent "${id}". Yours: ${ids.join(', ') || 'none'}.`);
  }
  if (family.isOwed(child.id)) throw new ToolError(`${id} has yet to report. End your turn to wait for it.`);
  return child;
}

/** A tool that acts on one of the lead's children, once that has reported. */
export function childTool(
  family: Family,
  description: string,
  readOnly: boolean,
  run: (child: StepRecord, context: ToolContext) => Promise<ToolResult>,
): Tool {
  return defineTool({
    description,
    parameters: schemas.childArgs,
    validate: validators.childArgs,
    readOnly,
    run: ({ agent_id: id }, context) => run(settledChild(family, id), context),
  });
}

const asToolError = (error: unknown): never => {
  throw error instanceof UsageError ? new ToolError(error.message) : error;
};

/** `task` and `follow_up`. Calls to them in one turn run side by side. */
export function taskTools(mandate: Mandate, { family, claim }: StepContext): Record<string, Tool> {
  const { properties } = schemas.taskArgs;
  const roster = mandate.roster.map(
    ({ name, description }) =>
      `\n- ${name}${description ? `: ${shortened(description.replace(/\s+/g, ' '), 200, '')}` : ''}`,
  );
  const take = (kind: 'child' | 'follow_up', most: number): void => {
    if (!claim(kind, most))
      throw new Denial(
        `This run has had all its ${kind === 'child' ? 'subagents' : 'follow-ups'}. Do the rest yourself.`,
      );
  };
  return {
    task: defineTool({
      description: `Delegate to a subagent, which sees only goal_prompt. Calls in one turn run in parallel. async: return now, and get its report later. Subagents:${roster.join('')}`,
      parameters: schemas.taskArgs,
      shown: {
        type: 'object',
        properties: {
          subagent_name: properties.subagent_name,
          goal_prompt: properties.goal_prompt,
          max_turns: { type: 'integer' },
          async: properties.async,
          ...(mandate.profiles.length > 0 && { model: { type: 'string', enum: mandate.profiles } }),
          ...(mandate.workers.length > 0 && { worker: { type: 'string', enum: mandate.workers } }),
        },
        required: ['subagent_name', 'goal_prompt'],
      },
      validate: validators.taskArgs,
      readOnly: true,
      reattaches: true,
      async run(args, { callId }) {
        const child =
          family.childOf(callId) ??
          (await family
            .spawn(callId, orderOf(args, mandate, callId), args.group, () => take('child', mandate.maxChildren))
            .catch(asToolError));
        return outcome(family, child, args.async ?? false, args.timeout_seconds);
      },
    }),
    follow_up: defineTool({
      description: 'Give more work to a subagent that has reported. It remembers what it did.',
      parameters: schemas.followUpArgs,
      shown: schemas.messageArgs,
      validate: validators.followUpArgs,
      readOnly: true,
      reattaches: true,
      async run({ agent_id: id, message, async: isAsync = false, timeout_seconds: seconds }, { callId }) {
        if (family.childOf(callId) === undefined) {
          const child = settledChild(family, id);
          if (message.trim() === '') throw new ToolError('The message is empty. Say what it is to do.');
          take('follow_up', mandate.maxFollowUps);
          await family.followUp(callId, child, message).catch(asToolError);
        }
        return outcome(family, family.childOf(callId) as string, isAsync, seconds);
      },
    }),
  };
}
