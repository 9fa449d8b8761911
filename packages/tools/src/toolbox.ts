import { type ToolCall, type ToolDeclaration, type ToolMessage, toolNamed } from '@errand/core';
import { failed, runCall } from './call.ts';
import type { ToolSetup } from './setup.ts';
import { Denial, type Ending, type Tool, ToolError } from './tool.ts';

export interface ToolOutcome {
  message: ToolMessage;
  /** Files that the call created, changed or removed, relative to the working directory, with forward slashes. */
  changedFiles: string[];
  /** Why the call was refused, when it was for lack of permission rather than a mistake. */
  denial?: string;
  ending?: Ending;
}

export interface Approval {
  allowed: boolean;
  /** Why not, for the model. */
  reason?: string | undefined;
}

export interface CallContext {
  signal: AbortSignal;
  onStart(call: ToolCall): void;
  /** Whether an earlier process had begun the call, and never logged its result. */
  wasInFlight(call: ToolCall): boolean;
  /** Asks a person whether the agent may do something. Absent when there is nobody to ask. */
  approve?: ((description: string) => Promise<Approval>) | undefined;
}

/** The tools of one step. */
export interface Toolbox {
  declarations: readonly ToolDeclaration[];
  /**
   * Runs one turn's calls, and yields an outcome for each in the order of the calls. Neighbouring reads run together;
   * a change runs alone. Once the signal fires or a call ends the work, the calls left are answered without being run.
   */
  run(calls: readonly ToolCall[], context: CallContext): AsyncIterable<ToolOutcome>;
}

/** A search is a process, and a model may ask for hundreds in one turn. */
const MOST_AT_ONCE = 8;

export const UNKNOWN_OUTCOME =
  'The run was interrupted during this call, so its outcome is unknown. Check whether it took effect before you repeat it.';

/** `withheld` gives the reasons why other tools are missing. */
export function createToolbox(
  setup: ToolSetup,
  tools: ReadonlyMap<string, Tool>,
  withheld: ReadonlyMap<string, string>,
): Toolbox {
  function notOffered(name: string): ToolError {
    const offer = `Your tools: ${[...tools.keys()].join(', ')}.`;
    return toolNamed(name) === name || name.startsWith('mcp__')
      ? new Denial(
          `The tool "${name}" is not allowed in this task${withheld.has(name) ? `: ${withheld.get(name)}` : ''}. ${offer}`,
        )
      : new ToolError(`Unknown tool "${name}". ${offer}`);
  }

  async function* run(calls: readonly ToolCall[], context: CallContext): AsyncIterable<ToolOutcome> {
    for await (const outcome of runAll(calls, context)) {
      if (context.signal.aborted && outcome.message.isError && tools.get(outcome.message.name)?.reattaches) return;
      yield outcome;
    }
  }

  async function* runAll(calls: readonly ToolCall[], context: CallContext): AsyncIterable<ToolOutcome> {
    let ending: Ending | undefined;
    const start = async (call: ToolCall): Promise<ToolOutcome> => {
      const tool = tools.get(call.name);
      if (context.wasInFlight(call) && !tool?.reattaches) return failed(call, new ToolError(UNKNOWN_OUTCOME));
      if (context.signal.aborted) return failed(call, new ToolError('Not run: the run was stopped.'));
      if (ending)
        return failed(call, new ToolError(`Not run: you ${ending.type === 'gave_up' ? 'gave up' : 'submitted'}.`));
      context.onStart(call);
      return tool ? runCall(tool, call, setup, context) : failed(call, notOffered(call.name));
    };
    const reads: Promise<ToolOutcome>[] = [];
    for (const call of calls) {
      if (tools.get(call.name)?.readOnly ?? true) {
        if (reads.length >= MOST_AT_ONCE && !tools.get(call.name)?.reattaches) yield* reads.splice(0, 1);
        reads.push(start(call));
        continue;
      }
      yield* reads.splice(0);
      const outcome = await start(call);
      ending ??= outcome.ending;
      yield outcome;
    }
    yield* reads;
  }

  const declarations = [...tools].map(([name, { description, parameters, shown }]) => ({
    name,
    description,
    parameters: shown ?? parameters,
  }));
  return { declarations, run };
}

/** Declares tools that can't run yet, so that a model can be asked meanwhile. The first call waits for `open`. */
export function toolboxToCome(declarations: Toolbox['declarations'], open: () => Promise<Toolbox>): Toolbox {
  let real: Toolbox | undefined;
  return {
    get declarations() {
      return real?.declarations ?? declarations;
    },
    async *run(calls, context) {
      if (calls.length === 0) return;
      real ??= await open();
      yield* real.run(calls, context);
    },
  };
}
