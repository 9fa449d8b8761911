import type { Input } from './inputs.ts';

/** `/task`'s arguments. Paths are relative to the session's folder, and -1 is no limit. */
export interface TaskRequest {
  agent: string;
  goal: string;
  maxTurns?: number | undefined;
  /** In seconds. */
  timeout?: number | undefined;
  profile?: string | undefined;
  model?: string | undefined;
  cwd?: string | undefined;
  /** Only narrows. */
  tools?: readonly string[] | undefined;
  inputs?: readonly Input[] | undefined;
  /** Where to write a file that the `replay` provider can play. */
  record?: string | undefined;
}
