/** Other tools' formats, in the order in which their files take precedence. */
export const FOREIGN_FORMATS = ['claude', 'codex', 'gemini', 'opencode', 'copilot', 'gsd'] as const;
export const AGENT_FORMATS = ['errand', ...FOREIGN_FORMATS] as const;

export type ForeignFormat = (typeof FOREIGN_FORMATS)[number];
export type AgentFormat = (typeof AGENT_FORMATS)[number];

/** Where each tool keeps a project's agents. */
export const PROJECT_PLACES: Readonly<Record<ForeignFormat, readonly string[]>> = {
  claude: ['.claude/agents'],
  codex: ['.codex/agents'],
  gemini: ['.gemini/agents'],
  opencode: ['.opencode/agents', '.opencode/agent'],
  copilot: ['.github/agents'],
  gsd: ['.gsd/agents', '.pi/agents'],
};

/** The tool that a file is for, by its name and folder. Claude Code's format is the one that others are loosest copies of. */
export function formatOf(path: string): AgentFormat {
  const plain = path.toLowerCase().replaceAll('\\', '/');
  if (plain.endsWith('.json')) return 'errand';
  if (plain.endsWith('.toml')) return 'codex';
  if (/\.(agent|chatmode)\.md$/.test(plain)) return 'copilot';
  const holds = (format: ForeignFormat): boolean =>
    format !== 'codex' && PROJECT_PLACES[format].some((place) => plain.includes(`/${place}/`));
  return FOREIGN_FORMATS.find(holds) ?? 'claude';
}

export function stemOf(path: string): string {
  return (path.split(/[\\/]/).at(-1) ?? '').replace(/(\.agent|\.chatmode)?\.(md|toml|json)$/i, '');
}

/** A name that can be typed and stored; empty if nothing of it is left. */
export function slugOf(name: string): string {
  const words = name.slice(0, 200).normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  return (words.match(/\w+/g) ?? []).join('-').slice(0, 90);
}
