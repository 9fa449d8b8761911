import { type Entry, listedOnce, type Scope, type Store, sameName, UsageError } from '@errand/core';
import type { Subagent } from '@errand/subagents';
import { agentFinder } from '../agent-files/find.ts';

/** A subagent that a lead may delegate to, and what the lead calls it. */
export interface Recruit {
  name: string;
  agent: Entry<Subagent>;
}

/** The agents that a lead's list stands for. Each is read once, here, so a call can't lead to another file. */
export async function rosterOf(
  store: Store,
  lead: Entry<Subagent>,
  words: readonly string[],
  scope: Scope | undefined,
): Promise<Recruit[]> {
  const finder = agentFinder(listedOnce(store), scope);
  const byPath = new Map<string, Recruit>();
  const recruit = async (word: string, isRequired: boolean): Promise<void> => {
    try {
      const agent = await finder.find(word);
      if (!byPath.has(agent.path)) byPath.set(agent.path, { name: word, agent });
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      const among = `the ${scope ? `${scope}-scope ` : ''}subagents of "${lead.name}"`;
      if (isRequired) throw new UsageError(`Among ${among}: ${error.message}`);
      store.warn(`Left "${word}" out of ${among}: ${error.message}`);
    }
  };
  const recruitOthers = async (names: readonly string[]): Promise<void> => {
    for (const name of new Set(names)) if (!sameName(name, lead.name)) await recruit(name, false);
  };

  // Another tool's file may well name that tool's built-in agents.
  const isOwn = !('format' in lead) || lead.format === 'errand';
  for (const word of words) if (!word.includes('*')) await recruit(word, isOwn);
  for (const word of words) if (word.includes('*') && word !== '*') await recruitOthers(await finder.matching(word));
  // Other tools' agent files may be hundreds, and count only when named.
  if (words.includes('*')) await recruitOthers(await finder.stored());
  return underOwnNames([...byPath.values()]);
}

/** Agents that share a name keep the words that found them, which differ. */
function underOwnNames(recruits: readonly Recruit[]): Recruit[] {
  const holders = new Map<string, number>();
  for (const { name, agent } of recruits)
    for (const key of new Set([name.toLowerCase(), agent.name.toLowerCase()]))
      holders.set(key, (holders.get(key) ?? 0) + 1);
  return recruits.map(({ name, agent }) => ({
    name: holders.get(agent.name.toLowerCase()) === 1 ? agent.name : name,
    agent,
  }));
}
