import { asFields, asList, asText, pointerKeys } from '@errand/core';

type Schema = Record<string, unknown>;

const TYPES: readonly unknown[] = ['object', 'array', 'string', 'number', 'integer', 'boolean', 'null'];
/** Each of these is refused by some protocol in some form, so they are given in words. */
const IN_WORDS: RegExp = /^(default|format|pattern|multipleOf|(exclusiveM|m)(in|ax)imum|(min|max)(Length|Items))$/;
/** Anthropic takes no other names of properties. */
const PROPERTY_NAME: RegExp = /^[\w.-]{1,64}$/;
const DEEPEST = 12;
const MOST_NODES = 2000;

/**
 * A server's input schema in the keywords that every model protocol takes: one that is refused fails the whole request.
 * It may admit more than the original, which the server still checks.
 */
export function portableSchema(root: unknown): Schema {
  let nodes = 0;

  /** Takes in what `$ref` and `allOf` stand for. `refs` holds those already followed, to end a cycle. */
  function flattened(value: unknown, refs: unknown[], depth = 0): Schema {
    const { $ref, allOf, ...own } = asFields(value);
    if (++nodes > MOST_NODES || depth > DEEPEST) return {};
    const parts = [...asList(allOf)];
    if (typeof $ref === 'string' && $ref.startsWith('#') && !refs.includes($ref)) {
      refs.push($ref);
      parts.push(pointerKeys($ref).reduce((at: unknown, key) => (at as Schema | undefined)?.[key], root));
    }
    return parts.map((part) => flattened(part, refs, depth + 1)).reduce((all, part) => merged(part, all), own);
  }

  function reduced(value: unknown, followed: readonly unknown[], depth: number): Schema {
    const refs = [...followed];
    const schema = depth > DEEPEST ? {} : flattened(value, refs);
    const inner = (part: unknown): Schema => reduced(part, refs, depth + 1);
    const words = Object.entries(schema).flatMap(([key, item]) =>
      IN_WORDS.test(key) ? `${key}: ${JSON.stringify(item)}` : [],
    );
    const types = [...new Set([schema.type ?? (schema.properties && 'object')].flat())].filter((type) =>
      TYPES.includes(type),
    );
    const choices = asList(schema.anyOf ?? schema.oneOf);
    const result: Schema = {};
    if (types.length > 1) {
      result.anyOf = types.map((type) =>
        inner({ type, properties: schema.properties, required: schema.required, items: schema.items }),
      );
    } else if (types.length === 1) result.type = types[0];
    if (choices.length > 0 && !schema.properties) result.anyOf = choices.map(inner);

    const values = 'const' in schema ? [schema.const] : asList(schema.enum);
    const isText =
      !result.anyOf &&
      (result.type ?? 'string') === 'string' &&
      values.every((item) => item && typeof item === 'string');
    if (values.length > 0 && isText) Object.assign(result, { type: 'string', enum: [...new Set(values)] });
    else if (values.length > 0) words.push(`one of: ${JSON.stringify(values)}`);

    if (result.type === 'array') {
      const tuple = asList(schema.prefixItems ?? schema.items);
      result.items = inner(tuple.length > 0 ? { anyOf: tuple } : schema.items);
    }
    if (result.type === 'object') {
      const all = Object.entries(asFields(schema.properties)).map(([name, part]) => [name, inner(part)] as const);
      const properties = Object.fromEntries(all.filter(([name]) => PROPERTY_NAME.test(name)));
      const required = [...new Set(asList(schema.required))].filter(
        (name) => typeof name === 'string' && Object.hasOwn(properties, name),
      );
      Object.assign(result, { properties }, required.length > 0 && { required });
      if (schema.additionalProperties instanceof Object)
        result.additionalProperties = inner(schema.additionalProperties);
      for (const [name, part] of all)
        if (!PROPERTY_NAME.test(name)) words.push(`also takes "${name}": ${JSON.stringify(part)}`);
    }
    const said = asText(schema.description);
    const description = `${said} ${words.length > 0 ? `(${words.join(', ')})` : ''}`.trim();
    return description ? { ...result, description } : result;
  }

  // The top must be a plain object, so the properties of its alternatives become optional ones of its own.
  const { anyOf, oneOf, ...top } = flattened(root, []);
  const alternatives = [...asList(anyOf), ...asList(oneOf)].map((choice) => asFields(flattened(choice, []).properties));
  const offers = new Map<string, unknown[]>();
  for (const [name, part] of alternatives.flatMap(Object.entries))
    offers.set(name, [...(offers.get(name) ?? []), part]);
  const optional = [...offers].map(([name, parts]) => [name, parts.length > 1 ? { anyOf: parts } : parts[0]]);
  return reduced({ ...merged({ properties: Object.fromEntries(optional) }, top), type: 'object' }, [], 0);
}

function merged(under: Schema, over: Schema): Schema {
  const properties = (under.properties ?? over.properties) && {
    ...asFields(under.properties),
    ...asFields(over.properties),
  };
  return { ...under, ...over, properties, required: [...asList(under.required), ...asList(over.required)] };
}
