import { type Entry, findSlot, readEntry, type Scope, type Store } from '@errand/core';
import { SUBAGENTS, type Subagent } from '@errand/subagents';

export function isAgentPath(word: string): boolean {
  return /[\\/]|\.(md|toml|json)$/i.test(word);
}

/**
 * The agent that a name or a path stands for. Other tools' folders are searched only when no stored subagent of the
 * user's answers. A path may lead anywhere, so one that a model or a checkout chose needs the scope `project`.
 */
export async function findAgent(store: Store, nameOrPath: string, scope?: Scope): Promise<Entry<Subagent>> {
  const slot = isAgentPath(nameOrPath) ? undefined : await findSlot(store, SUBAGENTS, nameOrPath, scope);
  const stored = slot && (await readEntry(SUBAGENTS, slot));
  if (stored?.trusted) return stored;
  const { agentAt, searchAgent } = await import('./search.ts');
  return (isAgentPath(nameOrPath) ? agentAt : searchAgent)(store, nameOrPath, scope);
}
