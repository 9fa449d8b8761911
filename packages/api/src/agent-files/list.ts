import { type Store, sameName, sortedByName } from '@errand/core';
import type { AgentFormat, Subagent } from '@errand/subagents';
import type { Listed } from '../listing.ts';
import { type KnownAgent, mapAgents } from './catalogue.ts';

export interface AgentRow
  extends Listed,
    Partial<Pick<Subagent, 'profile' | 'model' | 'mode' | 'description' | 'tools' | 'role'>> {
  source: AgentFormat;
  /** The file that runs under this name in its place. */
  shadowedBy?: string | undefined;
  disabled?: true | undefined;
}

function rowOf(agent: KnownAgent): AgentRow {
  const { name, layer, path, trusted, format: source } = agent;
  const { scope } = layer;
  if ('error' in agent) return { name, scope, path, source, error: agent.error };
  const { profile, model, mode = 'manual', description, tools, role } = agent.value;
  const disabled = agent.disabled || undefined;
  return { name, scope, path, source, trusted, profile, model, mode, description, tools, role, disabled };
}

/** One row for each file, by name. Broken files are listed too, and warned about. */
export async function listAgents(store: Store): Promise<AgentRow[]> {
  const rows = sortedByName(await mapAgents(store, rowOf));
  let winner: AgentRow | undefined;
  for (const row of rows) {
    if (winner && sameName(winner.name, row.name)) row.shadowedBy = winner.path;
    else winner = row;
    if (row.error) store.warn(row.error);
  }
  return rows;
}
