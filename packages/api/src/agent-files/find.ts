import { type Entry, findSlot, listSlots, readEntry, type Scope, type Slot, type Store } from '@errand/core';
import { SUBAGENTS, type Subagent } from '@errand/subagents';
import { namePattern } from '@errand/tools';
import type { Catalogue } from './catalogue.ts';

export function isAgentPath(word: string): boolean {
  return /[\\/]|\.(md|toml|json)$/i.test(word);
}

export interface AgentFinder {
  find(nameOrPath: string): Promise<Entry<Subagent>>;
  /** The names that fit a pattern such as `review-*`. */
  matching(pattern: string): Promise<string[]>;
  /** The names of errand's own subagents. */
  stored(): Promise<string[]>;
}

/** Other tools' folders are searched only when no stored subagent of the user's answers, and then only once. */
export function agentFinder(store: Store, scope?: Scope): AgentFinder {
  let catalogue: Promise<Catalogue> | undefined;
  const all = (): Promise<Catalogue> => {
    catalogue ??= import('./catalogue.ts').then(({ openCatalogue }) => openCatalogue(store, scope));
    return catalogue;
  };
  /** Once listed, a name that only one file has needs no search of the folders. */
  const sole = new Map<string, Slot | undefined>();
  return {
    async find(nameOrPath) {
      if (isAgentPath(nameOrPath)) return (await import('./search.ts')).agentAt(store, nameOrPath, scope);
      const slot = sole.get(nameOrPath) ?? (await findSlot(store, SUBAGENTS, nameOrPath, scope));
      const stored = slot && (await readEntry(SUBAGENTS, slot));
      return stored?.trusted ? stored : (await import('./search.ts')).agentAmong(store, await all(), nameOrPath);
    },
    async matching(pattern) {
      const fits = await namePattern(pattern);
      return (await all()).names.map((name) => name.toLowerCase()).filter((name) => fits(name));
    },
    async stored() {
      for (const slot of await listSlots(store, SUBAGENTS, scope)) {
        const name = slot.name.toLowerCase();
        sole.set(name, sole.has(name) ? undefined : slot);
      }
      return [...sole.keys()];
    },
  };
}

/** The agent that a name or a path stands for. A path may lead anywhere, so one that a model or a checkout chose needs the scope `project`. */
export function findAgent(store: Store, nameOrPath: string, scope?: Scope): Promise<Entry<Subagent>> {
  return agentFinder(store, scope).find(nameOrPath);
}
