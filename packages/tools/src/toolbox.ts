import type { ToolCall, ToolDeclaration, ToolMessage, ToolName } from '@errand/core';
import { failed, runCall } from './call.ts';
import { edit, move, remove, write } from './files/change-tools.ts';
import { ls } from './files/ls.ts';
import { read } from './files/read.ts';
import { giveUp } from './give-up.ts';
import { glob, grep } from './search/search-tools.ts';
import { Denial, type Tool, ToolError } from './tool.ts';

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

const BUILT_IN: Readonly<Record<ToolName, Tool>> = {
  read,
  ls,
  glob,
  grep,
  write,
  edit,
  delete: remove,
  move,
  give_up: giveUp,
};

/** A search is a process, and a model may ask for hundreds in one turn. */
const MOST_AT_ONCE = 8;

export function createToolbox({ cwd, names }: ToolboxOptions): Toolbox {
  const tools = new Map<string, Tool>(names.map((name) => [name, BUILT_IN[name]]));

  function notOffered(name: string): ToolError {
    const offer = `Your tools: ${[...tools.keys()].join(', ')}.`;
    return Object.hasOwn(BUILT_IN, name)
      ? new Denial(`The tool "${name}" is not allowed in this task. ${offer}`)
      : new ToolError(`Unknown tool "${name}". ${offer}`);
  }

  async function* run(calls: readonly ToolCall[], { signal, onStart }: CallContext): AsyncIterable<ToolOutcome> {
    let gaveUp = false;
    const start = async (call: ToolCall): Promise<ToolOutcome> => {
      if (signal.aborted) return failed(call, new ToolError('Not run: the run was stopped.'));
      if (gaveUp) return failed(call, new ToolError('Not run: you gave up.'));
      onStart(call);
      const tool = tools.get(call.name);
      return tool ? runCall(tool, call, cwd, signal) : failed(call, notOffered(call.name));
    };
    const reads: Promise<ToolOutcome>[] = [];
    for (const call of calls) {
      if (tools.get(call.name)?.readOnly ?? true) {
        if (reads.length === MOST_AT_ONCE) yield* reads.splice(0, 1);
        reads.push(start(call));
        continue;
      }
      yield* reads.splice(0);
      const outcome = await start(call);
      gaveUp ||= outcome.gaveUp !== undefined;
      yield outcome;
    }
    yield* reads;
  }

  const declarations = [...tools].map(([name, { description, parameters }]) => ({ name, description, parameters }));
  return { declarations, run };
}
