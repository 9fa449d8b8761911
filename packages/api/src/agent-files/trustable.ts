import { maskSecrets, UsageError } from '@errand/core';
import type { Session } from '../session.ts';
import type { ProjectFile } from '../trust.ts';
import { type KnownAgent, loadAgents } from './catalogue.ts';
import { agentsGiven } from './given.ts';
import { projectAgentFiles } from './places.ts';

function trustable(agent: KnownAgent): ProjectFile {
  if ('error' in agent) throw new UsageError(agent.error);
  return { path: agent.path, trusted: agent.trusted, text: agent.text, grants: maskSecrets(agent.value) };
}

/** The project's files for other tools, as `/trust` shows them. */
export async function trustableAgents({ store, warn }: Session): Promise<ProjectFile[]> {
  const agents = await loadAgents(await projectAgentFiles(store));
  for (const agent of agents) if ('error' in agent) warn(agent.error);
  return agents.filter((agent) => !('error' in agent)).map(trustable);
}

export async function trustableAgentAt({ store }: Session, path: string): Promise<ProjectFile> {
  return trustable((await agentsGiven(store, [path]))[0] as KnownAgent);
}
