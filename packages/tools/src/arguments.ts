import { DEEPEST_DATA, firstRounded, isFields, nestsDeeper, shortened, violation } from '@errand/core';
import { type Parameters, type Tool, ToolError } from './tool.ts';

function parseObject(text: string): object {
  let value: unknown;
  try {
    value = JSON.parse(text.trim() || '{}') ?? {};
  } catch {
    throw new ToolError('The arguments are not valid JSON. Call again with one JSON object.');
  }
  if (nestsDeeper(value, DEEPEST_DATA))
    throw new ToolError(`The arguments nest deeper than ${DEEPEST_DATA} levels. Call again with flatter ones.`);
  if (isFields(value)) return value;
  throw new ToolError('The arguments are not a JSON object. Call again with one.');
}

/** For arguments that are passed on, where a number may be an id. */
function parseExactly(text: string): object {
  const value = parseObject(text);
  const rounded = firstRounded(text);
  if (rounded === undefined) return value;
  throw new ToolError(
    `The number ${shortened(rounded, 40)} would be rounded. Call again with it in quotes, if text is allowed there.`,
  );
}

/** Small models often put numbers and booleans in quotes. */
function unquoted(value: unknown, type: string | undefined): unknown {
  if (typeof value !== 'string') return value;
  if (type === 'integer' && /^-?\d+$/.test(value)) return Number(value);
  if (type === 'boolean' && /^(true|false)$/i.test(value)) return value.toLowerCase() === 'true';
  return value;
}

/** The checked arguments of a call. An unknown one is refused, since ignoring `append: true` would lose data. */
export function parseArguments(text: string, { parameters, validate }: Tool): unknown {
  if (!validate) return parseExactly(text);
  const { properties, required = [] } = parameters as Parameters;
  const refusal = (name: string, problem: string): ToolError => {
    const names = Object.keys(properties).map((key) => (required.includes(key) ? key : `${key}?`));
    return new ToolError(`The argument "${name}" ${problem}. Call again with {${names.join(', ')}}.`);
  };
  const args: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(parseObject(text))) {
    if (value === null) continue;
    if (!Object.hasOwn(properties, name)) throw refusal(name, 'is not known');
    if (typeof value === 'string' && /\p{Surrogate}/u.test(value)) throw refusal(name, 'holds half of a character');
    args[name] = unquoted(value, properties[name]?.type);
  }
  if (validate(args)) return args;
  const { path, problem } = violation(validate.errors);
  throw refusal(path.join('.'), problem);
}
