import { errorMessage, toolNamed, UsageError } from '@errand/core';
import { loadOutputSchema } from '@errand/runner';
import { type Policy, permitter, type Tool, ToolError } from '@errand/tools';
import type { CustomTool } from './types.ts';

/** Checks a caller's tools once, and returns what makes them for a step. */
export async function customToolsOf(
  given: Readonly<Record<string, CustomTool>> = {},
): Promise<(policy: Policy, approve: Parameters<typeof permitter>[1]['approve']) => [string, Tool][]> {
  const checked = await Promise.all(
    Object.entries(given).map(async ([name, custom]) => {
      if (!/^[A-Za-z_][\w-]{0,63}$/.test(name) || toolNamed(name)) {
        throw new UsageError(
          `"${name}" can't name a custom tool. Use up to 64 letters, digits, dashes and underscores, and none of errand's own names.`,
        );
      }
      if (custom?.parameters?.type !== 'object')
        throw new UsageError(`The parameters of the tool "${name}" must be a schema with "type": "object".`);
      if (typeof custom.run !== 'function') throw new UsageError(`The tool "${name}" needs a function as its run.`);
      return {
        name,
        custom,
        schema: await loadOutputSchema({ name: `the tool "${name}"`, schema: custom.parameters }),
      };
    }),
  );
  return (policy, approve) => {
    // The caller named these in code, so a stored tool list, which can't name them, doesn't take them away.
    const permit = permitter(
      policy.map((layer) => ({ ...layer, only: undefined })),
      { approve },
    );
    return checked.map(({ name, custom, schema }) => {
      const { description, parameters } = custom;
      const readOnly = custom.readOnly === true;
      const run: Tool['run'] = async (args, { signal }) => {
        const problems = schema.problems(args);
        if (problems) throw new ToolError(`The arguments are wrong: ${problems}. Call again.`);
        await permit({ kind: 'call', tool: name, readOnly }, `call ${name} with ${JSON.stringify(args)}`);
        const value = await untilAborted(signal, async () => custom.run(args, { signal })).catch((error: unknown) => {
          throw new ToolError(errorMessage(error));
        });
        return { text: typeof value === 'string' ? value : (JSON.stringify(value) ?? 'Done.') };
      };
      return [name, { description, parameters, readOnly, run }];
    });
  };
}

/** A run ends even when a caller's tool ignores the signal. */
function untilAborted<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    signal.addEventListener('abort', reject);
    work()
      .then(resolve, reject)
      .finally(() => signal.removeEventListener('abort', reject));
  });
}
