import { findNodeAtLocation, type Node, parseTree, printParseErrorCode, visit } from 'jsonc-parser';

export interface SyntaxFault {
  problem: string;
  line?: number;
}

/** What people paste or type where JSON doesn't allow it, by the text at the fault. */
const SLIPS: readonly [RegExp, string][] = [
  [/^```/, 'a Markdown fence'],
  [/^(\/[/*]|#)/, "a comment, which JSON doesn't have"],
  [/^['“”‘’]/, 'text needs straight double quotes'],
  [/^[^\S\t\n\r ]/, 'a no-break or other unusual space'],
  [/^-?(NaN|Infinity)/, "a number that JSON doesn't have"],
];

function slipAt(text: string, offset: number): string | undefined {
  const rest = text.slice(offset);
  if (/^[\]}]/.test(rest) && text.slice(0, offset).trimEnd().endsWith(',')) return 'a comma after the last entry';
  return SLIPS.find(([start]) => start.test(rest))?.[1];
}

/** Finds why JSON.parse refused a text. Its own message has no line, and quotes the text, which may hold a key. */
export function syntaxFault(text: string): SyntaxFault {
  if (text.trim() === '') return { problem: 'it is empty', line: 1 };
  let field: string | undefined;
  let fault: SyntaxFault | undefined;
  try {
    visit(
      text,
      {
        onObjectProperty: (name) => {
          field = name.slice(0, 60);
        },
        onError: (code, offset, _length, line) => {
          if (fault) return;
          const cause =
            slipAt(text, offset) ??
            printParseErrorCode(code)
              .replace(/\B[A-Z]/g, ' $&')
              .toLowerCase();
          const place = field === undefined ? '' : ` at or after "${field}"`;
          fault = { problem: `not valid JSON${place} (${cause})`, line: line + 1 };
        },
      },
      { disallowComments: true },
    );
  } catch {
    // Nesting too deep for the recursive parser.
  }
  return fault ?? { problem: 'not valid JSON' };
}

/** People write comments as fields, such as `//`, and repeat those. */
const COMMENT_KEY = /^(\W*|[\W_]*comments?[\W_]*)$/i;

/** JSON.parse keeps only the last of a key's values, so a second list of restrictions would undo the first. */
export function repeatedKey(text: string): SyntaxFault | undefined {
  const nodes = [parseTree(text)];
  for (const node of nodes) {
    const seen = new Map<string, string>();
    for (const child of node?.children ?? []) {
      nodes.push(child);
      const [key, value] = child.type === 'property' ? (child.children ?? []) : [];
      if (!key || !value || COMMENT_KEY.test(key.value)) continue;
      const written = text.slice(value.offset, value.offset + value.length);
      if ((seen.get(key.value) ?? written) !== written)
        return {
          problem: `"${key.value.slice(0, 60)}" is given twice, with different values`,
          line: lineAt(text, key),
        };
      seen.set(key.value, written);
    }
  }
  return undefined;
}

const lineAt = (text: string, node: Node | undefined): number => text.slice(0, node?.offset ?? 0).split('\n').length;

/** The line of a field, or of the nearest value around it when the field is missing. */
export function lineOfField(text: string, keys: readonly string[]): number {
  let node: Node | undefined = parseTree(text);
  for (const key of keys) {
    node = (node && findNodeAtLocation(node, [node.type === 'array' ? Number(key) : key])) ?? node;
  }
  return lineAt(text, node);
}
