import { existsSync } from 'node:fs';
import { isInside, projectRoot, type Store, UsageError, userPath } from '@errand/core';
import { isFolder } from '../real-paths.ts';
import { type KnownAgent, loadAgent } from './catalogue.ts';
import { AGENT_EXTENSION, filesUnder, pathLocator } from './places.ts';

/** A collection has manifests beside its agents. */
async function isManifest(agent: KnownAgent): Promise<boolean> {
  const prompt = { errand: 'systemPrompt', codex: 'instructions' }[agent.format as string];
  if (!prompt || !('error' in agent)) return false;
  return !(await agent.layer.read(agent.path).catch(() => prompt)).includes(prompt);
}

/** The agents in the files and folders that the user named. */
export async function agentsGiven(store: Store, paths: readonly string[]): Promise<KnownAgent[]> {
  const [locate, root] = [await pathLocator(store), projectRoot(store.cwd)];
  const agents: KnownAgent[] = [];
  for (const typed of paths) {
    const path = userPath(typed, store.calledFrom);
    if (typed === '' || !existsSync(path))
      throw new UsageError(`There is no file or folder "${typed}". Check the path.`);
    const isWhole = isFolder(path);
    if (!isWhole && !AGENT_EXTENSION.test(path))
      throw new UsageError(`${typed} is not an agent file, which ends in .md, .toml or .json.`);
    const before = agents.length;
    for (const file of isWhole ? filesUnder(path, AGENT_EXTENSION, isInside(root, path) ? root : undefined) : [path]) {
      const agent = await loadAgent(await locate(file));
      if (!isWhole || !(await isManifest(agent))) agents.push(agent);
    }
    if (agents.length === before) throw new UsageError(`${typed} holds no agent files. Check the path.`);
  }
  return agents;
}
