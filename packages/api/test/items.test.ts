import fc from 'fast-check';
import { expect, test } from 'vitest';
import { condition, withItem } from '../src/plan/template.ts';

test("a record's numbers are put in as they were written", () => {
  const line = '{"id": 1234567890123456789, "v": 1.10, "of": {"a\\"1": [9007199254740993, "\\\\", -1E400]}}';
  expect(withItem('{item.id} {item.v} {item.of}', line)).toBe(
    '1234567890123456789 1.10 {"a\\"1":[9007199254740993,"\\\\",-1E400]}',
  );
});

test('any field is put in as its JSON', () => {
  fc.assert(
    fc.property(fc.jsonValue(), (value) => {
      expect(withItem('{item.f}', JSON.stringify({ f: [value] }, null, 1))).toBe(JSON.stringify([value]));
    }),
    { seed: 1 },
  );
});

test("a field's name need not be ASCII", () => {
  expect(withItem('{item.größe} {item.名前}', '{"größe": 2, "名前": "a"}')).toBe('2 a');
  expect(condition('steps.a.data.größe > 1', undefined).reference.keys).toEqual(['größe']);
});

test.each(['steps.b.data.v', '{steps.b}', '{previous}', 'x or steps.b.data.v == x', 'x and previous.data.ok'])(
  'a comparison with %s is refused, unless that is quoted',
  (operand) => {
    expect(() => condition(`steps.a.data.v == ${operand}`, 'b')).toThrow('is not a condition');
    expect(condition(`steps.a.data.v == "${operand}"`, 'b').compared).toBe(operand);
  },
);
