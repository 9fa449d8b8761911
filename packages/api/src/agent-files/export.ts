import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { boundProfile, userPath, writeStored } from '@errand/core';
import { type AgentFormat, formatOf, withinLimits, writeAgentFile } from '@errand/subagents';
import { profileToolLimits } from '../profiles/tool-lists.ts';
import { isFolder } from '../real-paths.ts';
import type { Session } from '../session.ts';
import { namedFile } from '../task/inputs.ts';
import { findAgent } from './find.ts';

const EXTENSIONS: Partial<Record<AgentFormat, string>> = { errand: '.json', codex: '.toml', copilot: '.agent.md' };

export interface Exported {
  name: string;
  format: AgentFormat;
  text: string;
  path?: string;
}

export async function exportAgent(
  session: Session,
  typed: string,
  options: { format?: AgentFormat; out?: string },
): Promise<Exported> {
  const { store } = session;
  const { name, value, layer } = await findAgent(store, typed);
  const out = options.out === undefined || options.out === '-' ? undefined : userPath(options.out, session.cwd);
  const isInFolder = out !== undefined && (isFolder(out) || /[\\/]$/.test(options.out ?? ''));
  const format = options.format ?? (out === undefined || isInFolder ? 'errand' : formatOf(out));
  const profile = format !== 'errand' && value.profile && (await boundProfile(store, value.profile, layer.scope));
  const limits = profile ? await profileToolLimits(store, profile.name, profile.value, layer.scope) : [];
  const { text, lost } = await writeAgentFile(name, withinLimits(value, limits), format);
  if (lost.length > 0)
    session.warn(`The ${format} format can't hold these as they are, so it leaves them out: ${lost.join(', ')}.`);
  if (out === undefined) return { name, format, text };
  const path = namedFile(session.cwd, isInFolder ? join(out, name + (EXTENSIONS[format] ?? '.md')) : out);
  if (existsSync(path)) await session.confirm(`Replace ${path}?`);
  await writeStored(path, text, 'shared');
  return { name, format, text, path };
}
