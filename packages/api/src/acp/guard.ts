import type { Guard, Surroundings } from '@errand/acp';
import { CHANGING_TOOLS, MIB, READING_TOOLS, type ToolCall } from '@errand/core';
import { createToolbox, Denial, modeOf, readPart, type Tool, ToolError, type ToolOutcome } from '@errand/tools';
import type { Workbench } from '../task/workbench.ts';

const MOST_BYTES: number = 16 * MIB;

/** Puts an agent's requests before the same gate as errand's own tools. */
export function guardOf({ setup, tools }: Workbench, { signal, approve }: Surroundings): Guard {
  async function through(call: ToolCall, tool: Tool | undefined): Promise<ToolOutcome> {
    const toolbox = createToolbox(setup, new Map(tool && [[call.name, tool]]), new Map());
    const outcomes: ToolOutcome[] = [];
    for await (const outcome of toolbox.run([call], { signal, approve, onStart() {}, wasInFlight: () => false }))
      outcomes.push(outcome);
    return outcomes[0] as ToolOutcome;
  }
  const doing = (run: Tool['run']): Tool => ({ description: '', parameters: {}, readOnly: true, run });

  return {
    permit: (call, paths) =>
      through(
        call,
        doing(async (_args, { gate }) => {
          if (READING_TOOLS.includes(call.name)) for (const path of paths) gate.forReading(path);
          else if (CHANGING_TOOLS.includes(call.name) && paths.length > 0)
            for (const path of paths) await gate.forChanging(path, 'change');
          // No rule can be in force for commands, since a step that has one is refused.
          else if (call.name !== 'bash' && call.name !== 'think' && modeOf(setup.policy) !== 'full')
            throw new Denial(
              `Not allowed to ${call.arguments}: errand can't judge it, so it needs --permissions full.`,
            );
          return { text: 'Allowed.' };
        }),
      ),
    async read(call, path) {
      let content = '';
      const reading = doing((_args, { gate, changes }) => {
        const place = gate.forReading(path);
        changes.see(place);
        const bytes = readPart(place, 0, MOST_BYTES + 1);
        if (bytes.length > MOST_BYTES) throw new ToolError(`${place.name} is over ${MOST_BYTES / MIB} MiB.`);
        content = setup.redactor.text(bytes.toString());
        return { text: content };
      });
      return { ...(await through(call, reading)), content };
    },
    write: (call) => through(call, tools.get('write')),
  };
}
