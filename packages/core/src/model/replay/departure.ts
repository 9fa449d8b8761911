import type { ToolMessage, UserMessage } from '../messages.ts';
import type { ToolDeclaration } from '../model.ts';
import { comparableText, type Position, withPlainNewlines } from './position.ts';
import type { Expectation, Turn } from './schemas.ts';

const BEFORE = 30;
const SHOWN = 100;

/** How the run differs from what this turn was recorded after, if it does. */
export function departure(turn: Turn, { news }: Position, tools: readonly ToolDeclaration[]): string | undefined {
  if (turn.expect && turn.expect.length !== news.length) {
    return `the recording expects ${turn.expect.length} tool results, and the run has ${news.length}`;
  }
  for (const [index, message] of news.entries()) {
    const problem = unmet(turn.expect?.[index] ?? {}, message);
    const what = message.role === 'tool' ? `result ${index + 1} (${message.name})` : 'the new message';
    if (problem) return `${what} ${problem}`;
  }
  const missing = turn.calls?.find((call) => call.offered !== false && !tools.some(({ name }) => name === call.name));
  return missing && `the recording calls ${JSON.stringify(missing.name)}, a tool that this run doesn't offer`;
}

function unmet({ text, contains, isError }: Expectation, message: UserMessage | ToolMessage): string | undefined {
  const actual = comparableText(message);
  if (isError !== undefined && isError !== (message.role === 'tool' && message.isError)) {
    return `${isError ? 'should be' : 'should not be'} an error, and is ${excerpt(actual, 0)}`;
  }
  if (text !== undefined && withPlainNewlines(text) !== actual) return difference(withPlainNewlines(text), actual);
  if (contains === undefined || actual.includes(withPlainNewlines(contains))) return undefined;
  return `doesn't contain ${excerpt(contains, 0)}; it is ${excerpt(actual, 0)}`;
}

export function difference(recorded: string, actual: string): string {
  let at = 0;
  while (at < recorded.length && recorded[at] === actual[at]) at++;
  const line = recorded.slice(0, at).split('\n').length;
  const from = Math.max(0, at - BEFORE);
  return `differs in its line ${line}: recorded ${excerpt(recorded, from)}, now ${excerpt(actual, from)}`;
}

function excerpt(text: string, from: number): string {
  return JSON.stringify(
    `${from > 0 ? '...' : ''}${text.slice(from, from + SHOWN)}${text.length > from + SHOWN ? '...' : ''}`,
  );
}
