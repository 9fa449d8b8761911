import { errorMessage, type Store } from '@errand/core';

// No date and no path: the same subagent then always starts alike, which providers cache.
const GROUND_RULES =
  "You run unattended, so nobody can answer questions. Paths are relative to the working directory. Your last message is the result. If you can't do the task, call give_up.";

/** The subagent's own text, untouched, then the ground rules, then each AGENTS.md from the project's root down. */
export async function systemPrompt(
  own: string,
  store: Store,
  droppedTools: readonly string[],
  additions: readonly string[],
): Promise<string> {
  const sections = [own, GROUND_RULES, ...additions];
  if (droppedTools.length > 0) sections.push(`These tools are not available in this run: ${droppedTools.join(', ')}.`);
  for (const { name, read } of await store.instructions()) {
    try {
      sections.push(`Project instructions, from ${name}:\n\n${(await read()).replaceAll('\r\n', '\n')}`);
    } catch (error) {
      store.warn(`Left AGENTS.md out of the prompt. ${errorMessage(error)}`);
    }
  }
  return sections.join('\n\n');
}
