import { unknownName } from './nearest.ts';
import { UsageError } from './usage-error.ts';

/** Each tool, with the names that LLxprt Code gives to the same ability. */
const ALIASES = {
  read: ['read_file', 'read_line_range', 'read_many_files', 'ast_read_file'],
  ls: ['list_directory'],
  glob: [],
  grep: ['search_file_content', 'ripgrep', 'ast_grep'],
  write: ['write_file'],
  edit: ['replace', 'insert_at_line', 'delete_line_range', 'apply_patch', 'ast_edit'],
  delete: [],
  move: [],
  give_up: [],
} as const satisfies Record<string, readonly string[]>;

export type ToolName = keyof typeof ALIASES;

export const TOOL_NAMES = Object.keys(ALIASES) as ToolName[];

/** One party's say in which tools an agent gets. Without `allowed`, it allows all that isn't disabled. */
export interface ToolLimit {
  /** Who set it, for messages: `profile "work"`. */
  source: string;
  allowed?: readonly string[] | undefined;
  disabled?: readonly string[] | undefined;
}

// Folding makes class names (ReadFileTool) equal to tool names (read_file).
const fold = (name: string): string => name.toLowerCase().replace(/[\s_-]|tool$/g, '');

const BY_FOLDED_NAME: ReadonlyMap<string, ToolName> = new Map(
  TOOL_NAMES.flatMap((tool) => [tool, ...ALIASES[tool]].map((name) => [fold(name), tool] as const)),
);

export function toolNamed(name: string): ToolName | undefined {
  return BY_FOLDED_NAME.get(fold(name));
}

/** For a list that the user has just typed, where an unknown name is a slip. */
export async function requireToolNames(names: readonly string[]): Promise<void> {
  const unknown = names.find((name) => !toolNamed(name));
  if (unknown !== undefined) throw new UsageError(await unknownName('tool', unknown, TOOL_NAMES));
}

/** The tools that every limit leaves. `give_up` always stays, so that an agent can say that it failed. */
export function toolsWithin(limits: readonly ToolLimit[]): ToolName[] {
  const allows = (list: readonly string[], tool: ToolName): boolean => list.some((name) => toolNamed(name) === tool);
  // An exclusion with arguments, such as edit(docs), takes the whole tool rather than nothing.
  const bars = (list: readonly string[], tool: ToolName): boolean =>
    list.some((name) => toolNamed(name.replace(/\(.*$/s, '')) === tool);
  return TOOL_NAMES.filter(
    (tool) =>
      tool === 'give_up' ||
      limits.every(({ allowed, disabled = [] }) => (!allowed || allows(allowed, tool)) && !bars(disabled, tool)),
  );
}
