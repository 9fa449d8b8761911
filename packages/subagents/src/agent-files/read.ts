import { asFields, BrokenFileError, isFields, type Mode, parseJson } from '@errand/core';
import type { Subagent } from '../schemas.ts';
import { SUBAGENTS } from '../subagents.ts';
import { parseToml } from './document.ts';
import { type AgentFormat, formatOf, slugOf, stemOf } from './formats.ts';
import { parseMarkdown } from './frontmatter.ts';
import { fold, type Meaning, mayRestrict, meaningOf, restrictionWithin } from './keys.ts';
import { readHooks, readServers } from './programs.ts';
import { Reach } from './reach.ts';
import { entriesOf, type Reading, readAllowed, readDenied, readSwitches } from './tool-lists.ts';
import { switchesOff } from './tool-table.ts';

export interface Remark {
  line: number;
  /** `dropped` is left out, `narrowed` took tools away, and `recovered` is syntax that other tools reject. */
  kind: 'dropped' | 'narrowed' | 'recovered';
  message: string;
}

export interface AgentFile {
  name: string;
  /** The name as the file spells it. */
  title: string;
  subagent: Subagent;
  disabled: boolean;
  remarks: Remark[];
}

interface Draft extends Partial<Subagent> {
  disabled?: boolean;
}

export const MOST_ENTRIES = 1000;

/** Claude Code's and Codex's modes. Those that would widen say nothing. */
const MODES: ReadonlyMap<string, Mode | undefined> = new Map([
  ...['plan', 'readonly'].map((name) => [name, 'read-only'] as const),
  ...['ask', 'dontask', 'untrusted', 'manual'].map((name) => [name, 'ask'] as const),
  ...['workspace', 'workspacewrite', 'acceptedits'].map((name) => [name, 'workspace'] as const),
  ...[
    'default',
    'auto',
    'allow',
    'full',
    'bypasspermissions',
    'dangerfullaccess',
    'never',
    'onrequest',
    'onfailure',
  ].map((name) => [name, undefined] as const),
]);

const textOf = (value: unknown): string =>
  (Array.isArray(value) ? value : [value ?? ''])
    .filter((part) => typeof part !== 'object')
    .join(', ')
    .trim();
const isOff = (value: unknown): boolean => /^(false|no|off|disabled)$/i.test(textOf(value));

function readMode(value: unknown, { reach, fail }: Reading): void {
  const word = fold(textOf(value));
  if (word === 'deny') reach.withholdAll();
  else if (!MODES.has(word)) fail('is not a mode that errand knows');
  const mode = MODES.get(word);
  if (mode) reach.narrow(mode);
}

function positive(value: unknown, { fail }: Reading): number {
  const number = Number(textOf(value));
  return number > 0 && number <= 1e9 ? number : fail('must be a positive number');
}

const READERS: Readonly<
  Record<Exclude<Meaning, 'unused'>, (value: unknown, reading: Reading, draft: Draft) => unknown>
> = {
  name: (value, _, draft) => Object.assign(draft, { name: textOf(value) }),
  description: (value, _, draft) => textOf(value) && Object.assign(draft, { description: textOf(value) }),
  prompt: (value, _, draft) => Object.assign(draft, { systemPrompt: textOf(value) }),
  model(value, _, draft) {
    const model = textOf(Array.isArray(value) ? value[0] : value);
    if (model !== '' && fold(model) !== 'inherit') draft.model = model;
  },
  allow: (value, reading) => (isFields(value) ? readSwitches(value, reading) : readAllowed(value, reading)),
  deny: readDenied,
  permission: (value, reading) => (isFields(value) ? readSwitches(value, reading) : readMode(value, reading)),
  mode: readMode,
  readOnly: (value, { reach }) => isOff(value) || reach.narrow('read-only'),
  webSearch: (value, { reach }) => isOff(value) && reach.forbid(['web_search']),
  features(value, { reach, drop }) {
    if (isOff(asFields(value).shell_tool)) reach.forbid(['bash']);
    drop('features');
  },
  turns: (value, reading, draft) => Object.assign(draft, { maxTurns: Math.ceil(positive(value, reading)) }),
  minutes: (value, reading, draft) =>
    Object.assign(draft, { timeoutSeconds: Math.min(positive(value, reading) * 60, 2e6) }),
  disable: (value, _, draft) => Object.assign(draft, { disabled: draft.disabled || !isOff(value) }),
  enable: (value, _, draft) => isOff(value) && Object.assign(draft, { disabled: true }),
  writable: (value, { reach }) => isOff(value) && reach.narrow('read-only'),
  isolation: (value, _, draft) => isOff(value) || value === 'none' || Object.assign(draft, { isolated: true }),
  servers: readServers,
  hooks: readHooks,
  agents: (value, reading) =>
    Object.assign(reading.reach, { onlyDelegates: isFields(value) ? [] : entriesOf(value, reading) }),
  kind: (value, { fail }) => value === 'remote' && fail('is remote, and errand runs only local agents'),
  // opencode's `mode` is for its menus, but people also write `mode: read-only`.
  menu: (value, { reach }) => MODES.get(fold(textOf(value))) === 'read-only' && reach.narrow('read-only'),
  cosmetic: () => {},
};

function readUnknown(key: string, value: unknown, { reach, drop, warn }: Reading): void {
  const inner = restrictionWithin(value);
  if (!mayRestrict(key) && !inner) return void drop(key);
  reach.withholdAll();
  warn(
    `"${inner ? `${key}.${inner}` : key}" looks like a restriction that errand doesn't know, so it withholds every tool.`,
  );
}

/** Reads an agent in any format. What can't be read without guessing at its access is a BrokenFileError. */
export async function readAgentFile(
  text: string,
  path: string,
  format: AgentFormat = formatOf(path),
): Promise<AgentFile> {
  const stem = stemOf(path);
  if (format === 'errand') {
    const subagent = await parseJson(text, path, SUBAGENTS.shape);
    // In a store the file's name counts, and a copied file still holds the old one.
    const title = /[\\/]subagents[\\/][^\\/]+$/.test(path) ? stem : (subagent.name ?? stem);
    return {
      name: SUBAGENTS.names.pattern.test(title) ? title : slugOf(title) || 'agent',
      title,
      subagent,
      disabled: false,
      remarks: [],
    };
  }
  const plain = text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const { fields, body, recovered, lineOf } = await (format === 'codex' ? parseToml : parseMarkdown)(plain, path);
  const remarks: Remark[] = recovered.map((line) => ({
    line,
    kind: 'recovered',
    message: 'This value is not valid YAML, so other tools may reject the file. Put it in quotes.',
  }));
  const [reach, draft] = [new Reach(), {} as Draft];
  for (const [key, value] of fields) {
    const [meaning, line] = [meaningOf(key), lineOf(key)];
    const reading: Reading = {
      format,
      reach,
      drop: (message) => void remarks.push({ line, kind: 'dropped', message }),
      warn: (message) => void remarks.push({ line, kind: 'narrowed', message }),
      fail(problem) {
        throw new BrokenFileError(path, `"${key}" ${problem}`, line);
      },
    };
    if (value === null && meaning !== 'allow') continue;
    if (meaning && mayRestrict(key) && isTooLong(value)) reading.fail(`has more than ${MOST_ENTRIES} entries`);
    if (meaning && meaning !== 'unused') await READERS[meaning](value, reading, draft);
    else if (switchesOff(key, value)) await readDenied([key], reading);
    else readUnknown(key, value, reading);
  }
  const { name: written, disabled = false, ...rest } = draft;
  const systemPrompt = body.trim() || draft.systemPrompt || draft.description;
  if (!systemPrompt) throw new BrokenFileError(path, 'it has no prompt', 1);
  const title = written || stem;
  // Copilot's `name` is only for display.
  const name = (format === 'copilot' && slugOf(stem)) || slugOf(title) || slugOf(stem) || 'agent';
  return { name, title, disabled, remarks, subagent: { name, ...rest, systemPrompt, ...reach.fields() } };
}

/** Lists are compared with each other, which a huge or endless one would make slow. */
function isTooLong(value: unknown): boolean {
  let left = MOST_ENTRIES;
  const exceeds = (part: unknown): boolean => {
    left -= typeof part === 'string' ? Math.max(part.split(',').length, part.length / 100) : 1;
    return left < 0 || (typeof part === 'object' && part !== null && Object.values(part).some(exceeds));
  };
  return exceeds(value);
}

/** What a run or an import tells the user, in a line or a few. */
export function briefRemarks({ remarks }: Pick<AgentFile, 'remarks'>, path: string): string[] {
  const dropped = remarks.filter(({ kind }) => kind === 'dropped').map(({ message }) => message);
  const more = dropped.length > 6 ? ` and ${dropped.length - 6} more` : '';
  return [
    ...remarks.filter(({ kind }) => kind === 'narrowed').map(({ line, message }) => `${path}:${line}: ${message}`),
    ...(dropped.length > 0 ? [`${path}: errand leaves out ${dropped.slice(0, 6).join(', ')}${more}.`] : []),
  ];
}
