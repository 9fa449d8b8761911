import { type Scope, type Store, UsageError, unknownEntry, userPath } from '@errand/core';
import { briefRemarks, SUBAGENTS } from '@errand/subagents';
import { type Catalogue, type KnownAgent, type LoadedAgent, loadAgent } from './catalogue.ts';
import { AGENT_EXTENSION, pathLocator } from './places.ts';

function usable(store: Store, agent: KnownAgent): LoadedAgent {
  if ('error' in agent) throw new UsageError(agent.error);
  if (agent.disabled)
    throw new UsageError(
      `${agent.path} disables the agent "${agent.name}". Remove its "disable" or "enabled" line to use it.`,
    );
  for (const remark of briefRemarks(agent, agent.path)) store.warn(remark);
  return agent;
}

export async function agentAt(store: Store, typed: string, scope?: Scope): Promise<LoadedAgent> {
  if (!AGENT_EXTENSION.test(typed))
    throw new UsageError(
      `"${typed}" is a path, not the name of a subagent, and an agent file ends in .md, .toml or .json.`,
    );
  const file = await (await pathLocator(store))(userPath(typed, store.calledFrom));
  if (scope && file.layer.scope !== scope)
    throw new UsageError(
      `${typed} is not among the ${scope}'s files, and only those may run here. Give an agent's name.`,
    );
  return usable(store, await loadAgent(file));
}

export async function agentAmong(store: Store, { names, called }: Catalogue, name: string): Promise<LoadedAgent> {
  const [chosen, rival] = await called(name);
  if (!chosen) throw await unknownEntry(SUBAGENTS, name, names);
  if (rival) {
    const until = chosen.trusted && !rival.trusted ? ', which is not trusted' : '';
    store.warn(`For "${name}", using ${chosen.path} in place of ${rival.path}${until}.`);
  }
  return usable(store, chosen);
}
