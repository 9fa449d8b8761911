import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { boundProfile, userPath, writeStored } from '@errand/core';
import {
  type AgentFormat,
  commonRules,
  formatOf,
  type Subagent,
  subagentToolLimit,
  writeAgentFile,
} from '@errand/subagents';
import { profileToolLimits } from '../profiles/save.ts';
import type { Session } from '../session.ts';
import { namedFile } from '../task/inputs.ts';
import { findAgent } from './find.ts';
import { isFolder } from './places.ts';

const EXTENSIONS: Partial<Record<AgentFormat, string>> = { errand: '.json', codex: '.toml', copilot: '.agent.md' };

export interface Exported {
  name: string;
  format: AgentFormat;
  text: string;
  path?: string;
}

/** The subagent with further tool lists made its own, for where those lists can't follow it. */
export function within(
  subagent: Subagent,
  limits: readonly { allowed?: readonly string[] | undefined; disabled?: readonly string[] | undefined }[],
): Subagent {
  let narrowed = subagent;
  for (const { allowed, disabled = [] } of limits) {
    const { mcpServers: _listedInTools, ...rest } = narrowed;
    const own = subagentToolLimit('', narrowed).allowed;
    if (allowed) narrowed = { ...rest, tools: own ? commonRules(own, allowed) : [...allowed] };
    if (disabled.length > 0) narrowed = { ...narrowed, deny: [...new Set([...(narrowed.deny ?? []), ...disabled])] };
  }
  return narrowed;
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
  const { text, lost } = await writeAgentFile(name, within(value, limits), format);
  if (lost.length > 0)
    session.warn(`The ${format} format can't hold these as they are, so it leaves them out: ${lost.join(', ')}.`);
  if (out === undefined) return { name, format, text };
  const path = namedFile(session.cwd, isInFolder ? join(out, name + (EXTENSIONS[format] ?? '.md')) : out);
  if (existsSync(path)) await session.confirm(`Replace ${path}?`);
  await writeStored(path, text, 'shared');
  return { name, format, text, path };
}
