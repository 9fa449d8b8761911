import { type Mode, UsageError } from '@errand/core';
import type { Input } from './inputs.ts';

/** `/task`'s arguments. Paths are relative to the session's folder, times are in seconds, and -1 is no limit. */
export interface TaskRequest {
  agent: string;
  goal: string;
  maxTurns?: number;
  maxTokens?: number;
  /** In dollars. */
  maxCost?: number;
  timeout?: number;
  profile?: string;
  model?: string;
  cwd?: string;
  /** Only narrows. */
  tools?: readonly string[];
  inputs?: readonly Input[];
  /** Where to write a file that the `replay` provider can play. */
  record?: string;
  permissions?: Mode;
  allow?: readonly string[];
  deny?: readonly string[];
  network?: boolean;
  /** The names of more variables for commands. */
  env?: readonly string[];
  noSandbox?: boolean;
  /** The commit that the project's errand files are read from, and trusted at. */
  projectRef?: string;
  /** The path of a JSON Schema. */
  outputSchema?: string;
  /** Each is `POINTER=VALUE`. */
  failOn?: readonly string[];
  check?: string;
  checkTimeout?: number;
}

export function checkLimits({
  maxTurns = -1,
  maxTokens = -1,
  maxCost = -1,
}: Pick<TaskRequest, 'maxTurns' | 'maxTokens' | 'maxCost'>): void {
  for (const [flag, count] of Object.entries({ 'max-turns': maxTurns, 'max-tokens': maxTokens })) {
    if (count === -1 || (Number.isSafeInteger(count) && count > 0)) continue;
    throw new UsageError(`--${flag} takes a positive whole number, or -1 for no limit.`);
  }
  if (maxCost !== -1 && !(Number.isFinite(maxCost) && maxCost > 0)) {
    throw new UsageError('--max-cost takes a positive number of dollars, such as 0.50, or -1 for no limit.');
  }
}

export function checkRequest(request: TaskRequest): void {
  const { goal, timeout = -1, checkTimeout = -1 } = request;
  if (goal.trim() === '') throw new UsageError('The goal is empty. Say in quotes what the subagent is to do.');
  checkLimits(request);
  for (const [flag, seconds] of Object.entries({ timeout, 'check-timeout': checkTimeout })) {
    if (seconds === -1 || (Number.isFinite(seconds) && seconds > 0)) continue;
    throw new UsageError(`--${flag} takes a positive number of seconds, or -1 for no limit.`);
  }
}
