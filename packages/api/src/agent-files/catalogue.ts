import {
  type BrokenEntry,
  BrokenFileError,
  type Entry,
  listSlots,
  type Scope,
  type Slot,
  type Store,
  sameName,
  tryEntry,
  UsageError,
} from '@errand/core';
import {
  type AgentFile,
  type AgentFormat,
  readAgentFile,
  SUBAGENTS,
  type Subagent,
  slugOf,
  stemOf,
} from '@errand/subagents';
import { type Located, projectAgentFiles, userFiles } from './places.ts';

type Details = Pick<AgentFile, 'title' | 'disabled' | 'remarks'> & { format: AgentFormat };

export type LoadedAgent = Entry<Subagent> & Details;
export type KnownAgent = LoadedAgent | (BrokenEntry & Details & { trusted: boolean; line?: number; problem?: string });

/** A broken file keeps its name and its place, so that a wider agent never runs in its stead. */
export async function loadAgent({ path, format, layer }: Located): Promise<KnownAgent> {
  let [text, trusted] = ['', layer.scope === 'user'];
  try {
    text = await layer.read(path);
    trusted = await layer.trusts(path, text);
    const { subagent: value, ...file } = await readAgentFile(text, path, format);
    return { ...file, path, format, layer, text, trusted, value };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    const title = /^name[ \t]*[:=](.*)/m.exec(text)?.[1] ?? stemOf(path);
    const { line = 1, problem } = error instanceof BrokenFileError ? error : { problem: error.message };
    const details = { title, format, disabled: false, remarks: [], line, problem };
    return { ...details, name: slugOf(title), path, layer, trusted, error: error.message };
  }
}

export async function loadAgents(files: readonly Located[]): Promise<KnownAgent[]> {
  const agents: KnownAgent[] = [];
  for (const file of files) agents.push(await loadAgent(file));
  return agents;
}

/** The lower wins: errand's own before other tools', a trusted project's before the user's, and a stranger's last. */
function rankOf({ format, layer, trusted }: KnownAgent): number {
  const foreign = Number(format !== 'errand');
  return layer.scope === 'user' ? 1 + 2 * foreign : trusted ? 2 * foreign : 4 + foreign;
}

async function storedAgent(slot: Slot): Promise<KnownAgent> {
  const { name: title, layer } = slot;
  const entry = await tryEntry(SUBAGENTS, slot);
  return { format: 'errand', title, disabled: false, remarks: [], trusted: layer.scope === 'user', ...entry };
}

async function foreignAgents(store: Store, scope?: Scope): Promise<KnownAgent[]> {
  return loadAgents([
    ...(scope === 'user' ? [] : await projectAgentFiles(store)),
    ...(scope === 'project' ? [] : userFiles(store)),
  ]);
}

/** Something about every agent, in order of precedence. Only that is kept, so thousands of prompts needn't be. */
export async function mapAgents<T>(store: Store, about: (agent: KnownAgent) => T): Promise<T[]> {
  const byRank: T[][] = [];
  const keep = (agent: KnownAgent): void => {
    const rank = rankOf(agent);
    byRank[rank] ??= [];
    byRank[rank].push(about(agent));
  };
  for (const slot of await listSlots(store, SUBAGENTS)) keep(await storedAgent(slot));
  (await foreignAgents(store)).forEach(keep);
  return byRank.flat();
}

export interface Catalogue {
  names: string[];
  /** The agents that a word could mean, the one that it does mean first. */
  called(word: string): Promise<KnownAgent[]>;
}

/** A stored subagent has its file's name, so only other tools' files are opened to learn the names. */
export async function openCatalogue(store: Store, scope?: Scope): Promise<Catalogue> {
  const [slots, foreign] = [await listSlots(store, SUBAGENTS, scope), await foreignAgents(store, scope)];
  return {
    names: [...new Set([...slots, ...foreign].map(({ name }) => name))],
    async called(word) {
      const stored = await Promise.all(slots.filter(({ name }) => sameName(name, word)).map(storedAgent));
      return agentsCalled([...stored, ...foreign], word);
    },
  };
}

/** Another tool's file also answers to its title and its file name. */
function agentsCalled(agents: readonly KnownAgent[], word: string): KnownAgent[] {
  const fit = ({ name, title, path, format }: KnownAgent): number =>
    (format === 'errand' ? [name] : [title, name, stemOf(path), slugOf(title)]).findIndex((one) => sameName(one, word));
  return agents.filter((agent) => fit(agent) >= 0).sort((a, b) => rankOf(a) - rankOf(b) || fit(a) - fit(b));
}
