import { getSystemErrorMap } from 'node:util';
import { type Content, errorMessage, type Validator } from '@errand/core';
import type { Changes } from './files/changes.ts';
import type { Gate } from './files/gate.ts';
import type { Action } from './policy/action.ts';
import type { Redactor } from './secrets/redactor.ts';

/** A mistake that the model can mend. The message names the cause and the next move. */
export class ToolError extends Error {}

/** A refusal for lack of permission, which the run's record lists. */
export class Denial extends ToolError {}

/** Node's own messages hold absolute paths, which differ from one machine to the next. */
export function causeOf(error: unknown): string {
  return getSystemErrorMap().get((error as { errno: number }).errno)?.[1] ?? errorMessage(error);
}

export interface Parameters {
  type: 'object';
  properties: Readonly<Record<string, { type: string }>>;
  required?: readonly string[];
}

export interface ToolContext {
  cwd: string;
  callId: string;
  signal: AbortSignal;
  /** Resolves when the policy, or the user if it says to ask, allows the action; else throws a `Denial`. */
  permit(action: Action, description: string): Promise<void>;
  /** The only way from a model's path to a real one. */
  gate: Gate;
  /** The only way to change a file. */
  changes: Changes;
  /** A result is redacted for the tool, which needs this only where it cuts a line itself. */
  redactor: Redactor;
}

export type Ending = { type: 'gave_up'; reason: string } | { type: 'submitted'; data: unknown };

export interface ToolResult {
  /** Cut to the cap by the caller, so a tool need only stop soon after passing it. */
  text: string;
  /** A cap on lines below the usual one. */
  maxLines?: number | undefined;
  /** How to get what was cut, given the number of lines shown, whole or in part. */
  rest?(lines: number): string;
  /** A remark that follows the text, cut or not. */
  note?: string | undefined;
  image?: Extract<Content, { type: 'image' }>;
  /** It ran, but what it ran failed. */
  isError?: boolean;
  /** Ends the agent's work. */
  ending?: Ending;
}

export interface Tool<Arguments = unknown> {
  description: string;
  /** A JSON Schema of the arguments. */
  parameters: object;
  /** What the model is told of them, where that is less. */
  shown?: object;
  /** A call only waits for work that goes on elsewhere. It is left open by a stop, and taken up again by a resume. */
  reattaches?: boolean;
  /** Without one, the arguments need only be an object, and the tool or its server checks them. */
  validate?: Validator<Arguments>;
  /** Whether it has no effect, and so may run beside others of its kind. */
  readOnly: boolean;
  run(args: Arguments, context: ToolContext): ToolResult | Promise<ToolResult>;
}

/** Infers the type of the arguments from the validator. */
export function defineTool<Arguments>(tool: Tool<Arguments>): Tool {
  return tool;
}
