import { type Entry, getEntry, type Scope, type Store } from '@errand/core';
import { SUBAGENTS, type Subagent } from '@errand/subagents';

/** The agent that a name stands for. */
export function findAgent(store: Store, nameOrPath: string, scope?: Scope): Promise<Entry<Subagent>> {
  return getEntry(store, SUBAGENTS, nameOrPath, scope);
}
