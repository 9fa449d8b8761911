import { isDeepStrictEqual } from 'node:util';
import { jsonOrText, pointerKeys, UsageError } from '@errand/core';
import type { CompiledSchema } from './compile-schema.ts';
import type { Schema } from './output-schema.ts';
import { valueAt } from './value-at.ts';

const DEEPEST_REFERENCE = 32;

const escaped = (key: string): string => key.replaceAll('~', '~0').replaceAll('/', '~1');

/** Reads `POINTER=VALUE`, and returns a function that says why some data fails the run, if it does. */
export function gate(text: string, compiled: CompiledSchema): (data: unknown) => string | undefined {
  // Git Bash takes the pointer for a path, and puts its own folder before it.
  const [, pointer, typed] = /^(?:[a-z]:\/(?:.*?\/)?Git(?=\/))?(\/[^=]*|)=(.*)$/is.exec(text) ?? [];
  if (pointer === undefined || typed === undefined)
    throw new UsageError(`--fail-on takes POINTER=VALUE, such as /verdict=reject, not "${text}".`);
  const keys = pointerKeys(pointer);
  const values = [typed, jsonOrText(typed)];
  const problem = rulesOut(compiled, keys, typed);
  if (problem) throw new UsageError(`--fail-on: ${problem}`);
  return (data) => {
    const found = valueAt(data, keys);
    if (found === undefined) return `The result has nothing at ${pointer}, which --fail-on names.`;
    return values.some((value) => isDeepStrictEqual(value, found))
      ? `The result has ${typed} at ${pointer} (--fail-on).`
      : undefined;
  };
}

export function rulesOut(
  compiled: CompiledSchema,
  keys: readonly string[],
  typed: string | undefined,
): string | undefined {
  const pointer = keys.map((key) => `/${escaped(key)}`).join('');
  const could = (accept: (location: string) => boolean): boolean =>
    couldHold({ root: compiled.schema, accept, known: new Map() }, '', keys, 0);
  if (!could(() => true)) return `the schema allows nothing at ${pointer}. Check the field.`;
  if (
    typed === undefined ||
    [typed, jsonOrText(typed)].some((value) => could((location) => compiled.accepts(location, value)))
  )
    return undefined;
  return `the schema doesn't allow ${typed} at ${pointer}, so it would never be there. Check the value.`;
}

interface Search {
  root: Schema;
  accept(location: string): boolean;
  /** Answers so far. References can lead to one place by exponentially many ways. */
  known: Map<string, boolean>;
}

/** False only when the schema at `location` surely rules out, at `keys`, a value that `accept` takes. */
function couldHold(search: Search, location: string, keys: readonly string[], hops: number): boolean {
  const question = `${keys.length} ${location}`;
  const answer = search.known.get(question) ?? judge(search, location, keys, hops);
  search.known.set(question, answer);
  return answer;
}

function judge(search: Search, location: string, keys: readonly string[], hops: number): boolean {
  const node = valueAt(search.root, pointerKeys(location)) as Schema | boolean | undefined;
  if (typeof node !== 'object' || hops > DEEPEST_REFERENCE) return node !== false;
  const [key, ...rest] = keys;
  if (key === undefined) return search.accept(location);
  const beside = (other: string): boolean => couldHold(search, other, keys, hops + 1);
  const branches = (keyword: string): boolean[] =>
    Array.isArray(node[keyword]) ? node[keyword].map((_, at) => beside(`${location}/${keyword}/${at}`)) : [true];
  if (typeof node.$ref === 'string' && /^#(\/|$)/.test(node.$ref) && !beside(decodeURI(node.$ref.slice(1))))
    return false;
  if (!branches('allOf').every(Boolean) || !branches('anyOf').some(Boolean) || !branches('oneOf').some(Boolean))
    return false;

  const types = [node.type ?? ['object', 'array']].flat();
  const inside = (way: string | undefined): boolean =>
    way === undefined || couldHold(search, `${location}/${way}`, rest, 0);
  return (
    (types.includes('object') && inside(wayToProperty(node, key))) ||
    (types.includes('array') && /^\d+$/.test(key) && inside(wayToItem(node, key)))
  );
}

function wayToProperty(node: Schema, key: string): string | undefined {
  if (valueAt(node, ['properties', key]) !== undefined) return `properties/${escaped(key)}`;
  return node.patternProperties ? undefined : 'additionalProperties';
}

function wayToItem(node: Schema, index: string): string {
  if (Array.isArray(node.items)) return `items/${index}`;
  return valueAt(node, ['prefixItems', index]) === undefined ? 'items' : `prefixItems/${index}`;
}
