import type { ToolCall, ToolDeclaration, ToolMessage, ToolName } from '@errand/core';

export interface ToolOutcome {
  message: ToolMessage;
  /** Files that the call created, changed or removed, relative to the working directory, with forward slashes. */
  changedFiles: string[];
  /** Why the call was refused, when it was for lack of permission rather than a mistake. */
  denial?: string;
  /** The agent's reason, when the call was a valid `give_up`. */
  gaveUp?: string;
}

export interface CallContext {
  signal: AbortSignal;
  onStart(call: ToolCall): void;
}

/** The tools of one step. */
export interface Toolbox {
  declarations: readonly ToolDeclaration[];
  /**
   * Runs one turn's calls, and yields an outcome for each in the order of the calls. Neighbouring reads run together;
   * a change runs alone. Once the signal fires or the agent gives up, the calls left are answered without being run.
   */
  run(calls: readonly ToolCall[], context: CallContext): AsyncIterable<ToolOutcome>;
}

export interface ToolboxOptions {
  /** An existing folder, with symbolic links resolved. */
  cwd: string;
  names: readonly ToolName[];
}
