import fc from 'fast-check';
import { expect, test } from 'vitest';
import { portableSchema } from '../src/mcp/input-schema.ts';
import { toolNames } from '../src/mcp/names.ts';

const options = { seed: 1, numRuns: 100 };

test('tool names are legal, unique, and the same in any order', () => {
  const name = fc.oneof(
    fc.string({ unit: fc.constantFrom('a', '.', '_', 'é'), maxLength: 3 }),
    fc.string({ minLength: 50, maxLength: 90 }),
  );
  fc.assert(
    fc.property(fc.uniqueArray(name), (tools) => {
      const names = toolNames('s', tools);
      expect(new Set(names.values()).size).toBe(tools.length);
      for (const one of names.values()) expect(one).toMatch(/^mcp__s__[\w-]{0,56}$/);
      expect(toolNames('s', tools.toReversed())).toEqual(names);
    }),
    options,
  );
});

test('references are filled in, and limits are kept in words', () => {
  const node = { type: 'object', properties: { next: { $ref: '#/$defs/node' } }, required: ['next', 'gone'] };
  const properties = {
    tree: { $ref: '#/$defs/node' },
    size: { type: 'integer', minimum: 1, enum: [1, 2] },
    tags: { type: 'array' },
    $top: { type: 'integer' },
  };
  expect(
    portableSchema({ $defs: { node }, properties, oneOf: [{ properties: { id: { const: 'a' } }, required: ['id'] }] }),
  ).toEqual({
    type: 'object',
    description: '(also takes "$top": {"type":"integer"})',
    properties: {
      id: { type: 'string', enum: ['a'] },
      tree: { type: 'object', properties: { next: {} }, required: ['next'] },
      size: { type: 'integer', description: '(minimum: 1, one of: [1,2])' },
      tags: { type: 'array', items: {} },
    },
  });
});

test('any schema becomes an object in the portable keywords', () => {
  const { schema } = fc.letrec((tie) => ({
    part: fc.oneof({ maxDepth: 3 }, fc.jsonValue({ maxDepth: 1 }), tie('schema')),
    schema: fc.record(
      {
        type: fc.oneof(fc.constantFrom('object', 'array', 'string', 'odd'), fc.subarray(['object', 'array', 'null'])),
        $ref: fc.constantFrom('#', '#/items', '#/properties/a', 'other.json'),
        properties: fc.dictionary(fc.constantFrom('a', 'b c', '__proto__'), tie('part')),
        required: fc.subarray(['a', 'b c', 'z']),
        items: tie('part'),
        enum: fc.jsonValue({ maxDepth: 1 }),
        allOf: fc.array(tie('part'), { maxLength: 2 }),
        oneOf: fc.array(tie('part'), { maxLength: 2 }),
      },
      { requiredKeys: [] },
    ),
  }));
  const check = ({
    type,
    properties = {},
    required = [],
    items,
    anyOf = [],
    enum: values,
    description: _,
    ...rest
  }) => {
    expect(rest).toEqual({});
    expect(items !== undefined).toBe(type === 'array');
    if (values) expect(type).toBe('string');
    expect(Object.keys(properties)).toEqual(expect.arrayContaining(required));
    for (const part of [...Object.values(properties), ...anyOf, ...(items ? [items] : [])]) check(part);
  };
  fc.assert(
    fc.property(schema, (given) => {
      const portable = portableSchema(given);
      expect([portable.type, portable.anyOf, portable.enum]).toEqual(['object', undefined, undefined]);
      check(portable);
    }),
    options,
  );
});
