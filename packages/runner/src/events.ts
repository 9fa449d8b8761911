import type { Backend, Message, ModelNotice, Reply, ToolCall, UserMessage } from '@errand/core';
import type { ToolOutcome } from '@errand/tools';
import type { Failure, Status } from './outcome.ts';
import type { StepSummary } from './step.ts';

/** The format of run logs and of `--events`. */
export const LOG_VERSION = 1;

/** What an executor reports. */
export type StepActivity =
  | { type: 'message'; message: UserMessage }
  | { type: 'turn_start'; turn: number }
  | ({ type: 'reply'; turn: number } & Reply)
  | { type: 'tool_start'; call: ToolCall }
  | ({ type: 'tool_end' } & ToolOutcome)
  | { type: 'check'; command: string; exitCode: number | null; output: string }
  | { type: 'result'; data: unknown }
  | ModelNotice;

export type StepEventBody =
  | { type: 'step_start'; version: number }
  | StepActivity
  | { type: 'step_end'; status: Status | 'skipped'; failure: Failure | null };

export type RunEventBody =
  | { type: 'run_start'; version: number; mode: 'single'; steps: StepSummary[]; socket: string }
  | { type: 'run_end'; status: Status; exitCode: number; failure: Failure | null };

interface Stamp {
  at: string;
  runId: string;
}

/** `backend` is the one that the event concerns, or else the last that answered. */
export type StepEvent = StepEventBody & Stamp & { step: string; agent: string; backend: Backend };

export type RunEvent = (RunEventBody & Stamp) | StepEvent;

export type RunStart = Extract<RunEvent, { type: 'run_start' }>;

/** The message that an event adds to its step's transcript. */
export function messageOf(event: StepEventBody): Message | undefined {
  return event.type === 'message' || event.type === 'reply' || event.type === 'tool_end' ? event.message : undefined;
}
