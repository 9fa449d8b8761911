import { asFields, isFields } from '@errand/core';
import type { RunEvent, RunEventBody, StepEventBody } from '../events.ts';

// What the readers of a run's files rely on, so that a damaged file is found out where it is read. A precompiled JSON
// Schema would say the same in many times the code, which every task would load.

/** Gives the way to the first part of a value that is missing or wrong, such as `.usage.costUsd`. */
type Shape = (value: unknown) => string | undefined;
type Fields = Record<string, Shape>;

const text: Shape = (value) => (typeof value === 'string' ? undefined : '');
const number: Shape = (value) => (typeof value === 'number' ? undefined : '');

function maybe(shape: Shape): Shape {
  return (value) => (value === undefined || value === null ? undefined : shape(value));
}

function list(shape: Shape): Shape {
  return (value) => {
    if (!Array.isArray(value)) return '';
    const at = value.findIndex((item) => shape(item) !== undefined);
    return at === -1 ? undefined : `.${at}${shape(value[at])}`;
  };
}

function firstMisfit(fields: Fields, value: unknown): string | undefined {
  if (!isFields(value)) return '';
  for (const key in fields) {
    const way = fields[key]?.(value[key]);
    if (way !== undefined) return `.${key}${way}`;
  }
  return undefined;
}

function object(fields: Fields): Shape {
  return (value) => firstMisfit(fields, value);
}

/** One of several kinds, told apart by a field. */
function kinds(tag: string, table: Record<string, Fields>): Shape {
  return (value) => {
    const kind = asFields(value)[tag] as string;
    return Object.hasOwn(table, kind) ? firstMisfit(table[kind] as Fields, value) : `.${tag}`;
  };
}

const texts = list(text);
const limit = object({ value: number, source: text });
const backend = object({ profile: text, provider: text, model: text });
const failure = object({ kind: text, message: text });
const usage = object({
  inputTokens: number,
  outputTokens: number,
  cacheReadTokens: number,
  cacheWriteTokens: number,
  costUsd: (value) => (value === null ? undefined : number(value)),
});
const CALL = { id: text, name: text, arguments: text };
const content = list(
  kinds('type', { text: { text }, reasoning: { text }, image: { mediaType: text, data: text }, call: CALL }),
);
const message = kinds('role', {
  user: { content },
  assistant: { content },
  tool: { callId: text, name: text, content },
});
const merge = object({
  status: text,
  repository: text,
  branch: text,
  base: text,
  commit: text,
  conflicts: texts,
  withheld: texts,
  round: number,
});
const summary = object({
  id: text,
  name: text,
  agent: text,
  task: text,
  item: maybe(text),
  cwd: text,
  needs: texts,
  profile: text,
  backend,
  maxTurns: limit,
});
const QUESTION = { request: text, description: text };

const RUN_EVENTS: Record<RunEventBody['type'], Fields> = {
  run_start: { version: number, mode: text, steps: list(summary), socket: text },
  run_resume: { socket: text },
  step_added: { summary },
  claim: { allowance: text, count: number },
  run_end: { status: text, exitCode: number, failure: maybe(failure) },
};

const STEP_EVENTS: Record<StepEventBody['type'], Fields> = {
  step_queued: {},
  step_start: { summary },
  fork: { messages: list(message) },
  inbox: { text, children: maybe(texts) },
  delegated: { child: text, call: text, order: maybe(object({ agent: text, task: text })) },
  reported: { children: texts },
  message: { message },
  approval_request: QUESTION,
  approval_end: { request: text },
  turn_start: { turn: number },
  reply: { turn: number, message, stop: text },
  tool_start: { call: object(CALL) },
  tool_end: { message, changedFiles: texts },
  check: { command: text, output: text },
  result: { data: (value) => (value === undefined ? '' : undefined) },
  isolation: { merge, changedFiles: maybe(texts) },
  job: { job: text, state: text, files: maybe(object({ base: text, commit: text })) },
  retry: { failure },
  failover: { failure, next: backend },
  usage: { usage },
  compaction: {
    compaction: object({
      at: number,
      summarisedBefore: number,
      summary: text,
      trimmedBefore: number,
      longestResult: number,
    }),
  },
  warning: { message: text },
  step_end: { status: text, failure: maybe(failure) },
};

const STAMP = { type: text, at: text, seq: number, runId: text };
const STEP_STAMP = { step: text, agent: text, backend };

/** An event of an unknown type needs only its stamp, since every reader passes over it. */
export function eventMisfit(event: unknown): string | undefined {
  const stamp = firstMisfit(STAMP, event);
  if (stamp !== undefined) return stamp;
  const { type } = event as RunEvent;
  if (!Object.hasOwn(STEP_EVENTS, type)) return firstMisfit(RUN_EVENTS[type as RunEventBody['type']] ?? {}, event);
  return firstMisfit(STEP_STAMP, event) ?? firstMisfit(STEP_EVENTS[type as StepEventBody['type']], event);
}

const STANDING = {
  status: text,
  output: text,
  failure: maybe(failure),
  usage,
  usageByBackend: list(object({ backend, usage })),
};
const stepStanding = object({
  ...STANDING,
  turns: number,
  model: text,
  approvals: list(object(QUESTION)),
  changedFiles: texts,
  denials: list(object({ tool: text, reason: text })),
  merge: maybe(merge),
});

export const rowMisfit: Shape = object({ ...STANDING, runId: text, mode: text, agents: texts, startedAt: text });
const stepsMisfit = object({ exitCode: number, steps: list((step) => summary(step) ?? stepStanding(step)) });

/** For the summary of a run that has ended. */
export const recordMisfit: Shape = (record) => rowMisfit(record) ?? stepsMisfit(record);
