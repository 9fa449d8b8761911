import { toJson } from '@errand/core';
import type { Subagent } from '../schemas.ts';
import type { AgentFormat, ForeignFormat } from './formats.ts';
import { accessIn, cannotHold } from './write-access.ts';

export interface Written {
  text: string;
  /** The tools that were given up because the format can't hold their restrictions. */
  lost: string[];
}

type Fields = Record<string, unknown>;

/** The limits that each format can hold, besides tools. */
const LIMITS: Readonly<Record<ForeignFormat, Partial<Record<keyof Subagent, string>>>> = {
  claude: { maxTurns: 'maxTurns', isolated: 'isolation' },
  codex: {},
  gemini: { maxTurns: 'max_turns', timeoutSeconds: 'timeout_mins' },
  opencode: { maxTurns: 'steps' },
  copilot: {},
  gsd: {},
};

/** The model names that mean something to each tool. */
const MODELS: Readonly<Record<ForeignFormat, RegExp>> = {
  claude: /^(sonnet|opus|haiku|fable|claude-.*)$/,
  codex: /^(gpt-|o\d)/,
  gemini: /^(gemini-.*|auto|pro|flash(-lite)?)$/,
  opencode: /\//,
  copilot: /^[A-Z]|-/,
  gsd: /^\S+$/,
};

function limitsOf(subagent: Subagent, format: ForeignFormat): Fields {
  const fields: Fields = {};
  for (const key of ['maxTurns', 'maxTokens', 'maxCost', 'timeoutSeconds', 'isolated', 'role'] as const) {
    const [value, name] = [subagent[key], LIMITS[format][key]];
    if (!value || value === -1) continue;
    if (!name) throw cannotHold(format, `"${key}"`);
    fields[name] = key === 'isolated' ? 'worktree' : key === 'timeoutSeconds' ? Number(value) / 60 : value;
  }
  return fields;
}

/** Writes a subagent for another tool. Where the format can't hold a restriction, it narrows or refuses. */
export async function writeAgentFile(name: string, subagent: Subagent, format: AgentFormat): Promise<Written> {
  if (format === 'errand') return { text: toJson({ ...subagent, name }), lost: [] };
  const { model, systemPrompt, description } = subagent;
  const { fields: access, lost } = accessIn(format, subagent);
  const fields = {
    name,
    description: description || name,
    ...(format === 'opencode' && { mode: 'subagent' }),
    ...(model && MODELS[format].test(model) && { model }),
    ...access,
    ...limitsOf(subagent, format),
  };
  if (format === 'codex')
    return { text: (await import('smol-toml')).stringify({ ...fields, developer_instructions: systemPrompt }), lost };
  const { stringify } = await import('yaml');
  return { text: `---\n${stringify(fields, { lineWidth: 0 })}---\n\n${systemPrompt.trim()}\n`, lost };
}
