import { BrokenFileError } from '@errand/core';
import { type AgentDocument, keyLines } from './document.ts';
import { mayRestrict, meaningOf } from './keys.ts';
import { plainFields } from './plain-fields.ts';
import { switchesOff } from './tool-table.ts';

export const FRONTMATTER_LIMIT: number = 64 * 1024;
const FENCE = /^---+[ \t]*$/;
/** How far into a file without frontmatter a field is taken for one that lost its fences. */
const HEAD_LINES = 20;

type Parsed = { fields: Map<string, unknown> } | { problem: string; line: number };

interface Block {
  key: string;
  line: number;
  /** What follows the colon, then the lines that carry it on. */
  lines: string[];
}

const keyIn = (line: string): string | undefined => /^["']?([A-Za-z_][\w-]*)["']?[ \t]*:/.exec(line)?.[1];

function restrictionAmong(lines: readonly string[]): number {
  return lines.findIndex((line) => {
    const [, key = 'name', value = ''] = /^\s*([a-z][\w.-]*(?: [a-z]+)?)[ \t]*[:=：](.*)/.exec(line) ?? [];
    // Two words, or words with dots, are prose unless errand knows them.
    const [first = ''] = key.split('.');
    const isField = /^[\w-]+$/.test(key) || meaningOf(first) !== undefined;
    return isField && (mayRestrict(first) || switchesOff(key, value.trim()));
  });
}

/** Finds a restriction that a stray --- has cut off from the frontmatter. One after a heading or in code is an example. */
function fieldAfter(body: readonly string[]): number {
  const text = body.findIndex((line) => /^(#|```|~~~)/.test(line));
  const opening = text < 0 ? body : body.slice(0, text);
  return restrictionAmong(opening.slice(0, opening.findLastIndex((line) => FENCE.test(line)) + 1));
}

/** Splits Markdown with LF line ends into its frontmatter and its body. */
export async function parseMarkdown(text: string, path: string): Promise<AgentDocument> {
  const lines = text.split('\n');
  const start = lines.findIndex((line) => !/^(<!--.*-->)?$/.test(line.trim()));
  if (!FENCE.test(lines[start]?.trim() ?? '')) {
    const stray = restrictionAmong(lines.slice(0, Math.max(start, 0) + HEAD_LINES));
    if (stray < 0) return { fields: new Map(), body: text, recovered: [], lineOf: () => 1 };
    throw new BrokenFileError(
      path,
      'this field is outside the frontmatter, which must open the file with ---',
      stray + 1,
    );
  }
  const end = lines.findIndex((line, index) => index > start && FENCE.test(line));
  if (end < 0) throw new BrokenFileError(path, 'the frontmatter is never closed with ---', start + 1);
  const cutOff = fieldAfter(lines.slice(end + 1, end + 1 + HEAD_LINES));
  if (cutOff >= 0)
    throw new BrokenFileError(
      path,
      `this field follows the --- that ends the frontmatter on line ${end + 1}`,
      end + 2 + cutOff,
    );
  const [head, first] = [lines.slice(start + 1, end), start + 2];
  const source = head.join('\n');
  if (source.length > FRONTMATTER_LIMIT) throw new BrokenFileError(path, 'the frontmatter is over 64 KiB', first);
  const strict = await parseFields(source);
  const read = 'fields' in strict ? { ...strict, recovered: [] } : await recover(head, first, path);
  return { ...read, body: lines.slice(end + 1).join('\n'), lineOf: keyLines(head, first) };
}

async function parseFields(source: string): Promise<Parsed> {
  const plain = plainFields(source);
  if (plain) return { fields: plain };
  const { parseDocument } = await import('yaml');
  try {
    const document = parseDocument(source, { prettyErrors: false, merge: true, logLevel: 'error' });
    const [error] = document.errors;
    if (error) return { problem: error.message, line: source.slice(0, error.pos[0]).split('\n').length - 1 };
    const value: unknown = document.toJS() ?? {};
    if (typeof value !== 'object' || Array.isArray(value)) return { problem: 'it is not a set of fields', line: 0 };
    return { fields: new Map(Object.entries(value as object)) };
  } catch {
    return { problem: 'an alias has no anchor, or it nests too deeply', line: 0 };
  }
}

/** Whether a word before a colon is more likely part of a text, as in `Steps: first...`, than a key. */
function isLabel(word: string): boolean {
  return /^(Steps|Features|Agents|Kind|Instructions|Prompt)$/.test(word) || (!meaningOf(word) && !mayRestrict(word));
}

/** A description runs on over lines such as `user: "..."`, so only a key that means something ends it. */
function blocksOf(head: readonly string[], first: number, path: string): Block[] {
  const blocks: Block[] = [];
  for (const [index, line] of head.entries()) {
    const [key, last] = [keyIn(line), blocks.at(-1)];
    const isProse = last && meaningOf(last.key) === 'description' && key && isLabel(key);
    if (key && !isProse) blocks.push({ key, line: first + index, lines: [line.slice(line.indexOf(':') + 1)] });
    else if (last) last.lines.push(line);
    else if (!/^\s*(#|$)/.test(line))
      throw new BrokenFileError(path, 'this is not a "key: value" field', first + index);
  }
  return blocks;
}

/** Reads each field by itself. Text that YAML rejects is taken as it stands, but a structure is never guessed at. */
async function recover(
  head: readonly string[],
  first: number,
  path: string,
): Promise<Pick<AgentDocument, 'fields' | 'recovered'>> {
  const fields = new Map<string, unknown>();
  const recovered: number[] = [];
  for (const { key, line, lines } of blocksOf(head, first, path)) {
    if (fields.has(key) && mayRestrict(key)) throw new BrokenFileError(path, `"${key}" is given twice`, line);
    const parsed = await parseFields(`${key}: ${lines.join('\n')}`);
    if ('fields' in parsed && parsed.fields.size === 1) {
      if (!fields.has(key)) fields.set(key, parsed.fields.get(key));
      continue;
    }
    const raw = lines.join('\n').trim();
    const isPlainList =
      ['allow', 'deny'].includes(meaningOf(key) ?? '') &&
      /^[\w*][^\n]*$/.test(lines[0]?.trim() ?? '') &&
      !raw.includes('\n');
    if (mayRestrict(key) && !isPlainList) {
      const fault = 'problem' in parsed ? parsed : { problem: 'a stray line follows it', line: 0 };
      throw new BrokenFileError(path, `"${key}" is not valid YAML (${fault.problem})`, line + fault.line);
    }
    const swallowed = restrictionAmong(lines.slice(1));
    if (swallowed >= 0)
      throw new BrokenFileError(
        path,
        `this reads as part of "${key}"; write it unindented, as key: value`,
        line + 1 + swallowed,
      );
    if (!fields.has(key)) fields.set(key, raw.replace(/^(["'])(.*)\1$/s, '$2'));
    recovered.push(line);
  }
  return { fields, recovered };
}
