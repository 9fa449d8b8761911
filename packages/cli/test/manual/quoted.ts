import { COMMANDS } from '../../src/commands/table.ts';
import { helpText } from '../../src/help.ts';
import { scriptLines } from '../../src/parse/script-lines.ts';
import { select } from '../../src/parse/select.ts';
import { PAGES, SHELLS } from './pages.ts';

/** What starts with a slash and is no command: paths and JSON pointers. */
const NOT_A_COMMAND = /^\/([^\s/]*[/=.]|(bin|dev|etc|home|opt|proc|sys|tmp|usr|var|v1|v1beta)\b|$)/;
/** The reference's line of usage, whose words are all the names of arguments. */
const USAGE = /( (<\w+>|\[[a-z.]+\]))+$/;
const OPTIONAL = / \[([^\]]+)\]/;

/** A line as the tests write it: `errand`, and then the command with no slash. */
export const plain = (line) => line.replace(/^(errand )?\/?/, 'errand ');

export function parsed(line) {
  const [{ words }] = scriptLines(line.split(/ [|<>&]/)[0]);
  const { path, command, rest } = select(words);
  const flags = rest.flatMap(({ text, quoted }) => (!quoted && /^--([\w-]+)/.exec(text)?.[1]) || []);
  return { path, command, flags, words: rest.map(({ text }) => text) };
}

/** Whether a line only names a command, and perhaps flags, and leaves out what it would need to run. */
export function isMention(line) {
  const { command, flags, words } = parsed(line);
  if (words.length === 0) return true;
  const needsWords = Object.values(command?.args ?? {}).some(({ count }) => !count);
  return needsWords && words[0].startsWith('--') && !flags.includes(command.insteadOfArgs);
}

/** A line with and without each of its parts in brackets. */
const formsOf = (line) =>
  OPTIONAL.test(line) ? ['', ' $1'].flatMap((part) => formsOf(line.replace(OPTIONAL, part))) : [line];

/** The errand commands in a piece of quoted text, such as a sentence's, a unit file's or an MCP host's settings. */
export function commandsIn(text) {
  if (text.startsWith('/')) return NOT_A_COMMAND.test(text) ? [] : formsOf(plain(text.replace(USAGE, '')));
  const typed = [...text.matchAll(/(?<=^|\$ |-- |\/bin\/)errand .*/gm)].map(([line]) => line);
  const hosted = [...text.matchAll(/"command": "errand", "args": (\[.*?\])/g)].map(([, args]) =>
    JSON.parse(args).join(' '),
  );
  return [...typed, ...hosted].map(plain).flatMap(formsOf);
}

const isRun = ({ language }) => [...SHELLS, 'errand', 'js'].includes(language);
const blocks = PAGES.flatMap(({ blocks }) => blocks);

/** What the manual quotes outside the blocks that are run whole. */
export const QUOTED = [
  ...PAGES.flatMap(({ spans }) => spans),
  ...blocks.flatMap((block) => (isRun(block) ? [] : block.text)),
].flatMap(commandsIn);

export const IN_BLOCKS = blocks
  .filter(isRun)
  .flatMap(({ text }) => text.replaceAll('\\\n', '').match(/^\/.*|\berrand [/-].*/gm) ?? [])
  .map((line) => plain(line.replace(/"[^"]*("|$)/g, 'TEXT')));

export const IN_HELP = [
  ...(await helpText('', undefined)).match(/(?<=^ {2})errand \/.*/gm),
  ...COMMANDS.flatMap(({ examples }) => examples),
].map(plain);
