import type { Readable, Writable } from 'node:stream';
import type { ToolCall } from '@errand/core';
import type { Agent, StepContext } from '@errand/runner';

export type Toolbox = Agent['toolbox'];
export type ToolOutcome = ReturnType<Toolbox['run']> extends AsyncIterable<infer Outcome> ? Outcome : never;

export type Surroundings = Pick<StepContext, 'signal' | 'emit' | 'meter' | 'approve'>;

export interface Program {
  child: { stdin: Writable; stdout: Readable };
  /** A sentence with the end of its stderr, or nothing. */
  lastWords(): string;
  /** Ends it and all that it started. */
  close(): Promise<void>;
}

/** errand's policy, for what an agent asks of its client. A refusal is an outcome whose message is an error. */
export interface Guard {
  permit(call: ToolCall, paths: readonly string[]): Promise<ToolOutcome>;
  read(call: ToolCall, path: string): Promise<ToolOutcome & { content: string }>;
  write(call: ToolCall): Promise<ToolOutcome>;
}

/** The agent's own tools are switched off, and it works with errand's. */
export interface Lending {
  type: 'lent';
  toolbox: Toolbox;
  /** The session's `_meta`, which does the switching and carries the system prompt. */
  meta: Record<string, unknown>;
}

export interface OwnTools {
  type: 'own';
  guard(context: Surroundings): Guard;
}

/** Another coding agent, and all that is needed to run one step on it. */
export interface AcpAgent {
  /** For messages. */
  name: string;
  loginAdvice: string;
  start(): Promise<Program>;
  /** The session's folder. */
  cwd: string;
  system: string;
  model: string | undefined;
  effort: string | undefined;
  tools: Lending | OwnTools;
  loopThreshold: number | undefined;
  /** How long it may be silent; 0 or -1 for no limit. */
  idleMs: number | undefined;
}
