import { type Store, sortedByName } from '@errand/core';
import type { AgentFormat, Subagent } from '@errand/subagents';
import type { Listed } from '../listing.ts';
import { allAgents } from './catalogue.ts';

export interface AgentRow
  extends Listed,
    Partial<Pick<Subagent, 'profile' | 'model' | 'mode' | 'description' | 'tools' | 'role'>> {
  source: AgentFormat;
  /** The file that runs under this name in its place. */
  shadowedBy?: string | undefined;
  disabled?: true | undefined;
}

/** One row for each file, by name. Broken files are listed too, and warned about. */
export async function listAgents(store: Store): Promise<AgentRow[]> {
  const winners = new Map<string, string>();
  const rows = (await allAgents(store)).map((agent): AgentRow => {
    const {
      name,
      layer: { scope },
      path,
      trusted,
      format: source,
    } = agent;
    const shadowedBy = winners.get(name.toLowerCase());
    if (!shadowedBy) winners.set(name.toLowerCase(), path);
    if ('error' in agent) {
      store.warn(agent.error);
      return { name, scope, path, source, shadowedBy, error: agent.error };
    }
    const { profile, model, mode = 'manual', description, tools, role } = agent.value;
    const disabled = agent.disabled || undefined;
    return { name, scope, path, source, shadowedBy, trusted, profile, model, mode, description, tools, role, disabled };
  });
  return sortedByName(rows);
}
