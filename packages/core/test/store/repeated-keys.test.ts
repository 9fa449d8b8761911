import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseJson } from '../../src/store/document.ts';

const parsed = (text) => parseJson(text, 'file', () => undefined);
const awkward = fc.string({ unit: fc.constantFrom('a', '"', '\\', ':', ' ') });

test('a key with two values is named with its line, however it is spelt or nested', async () => {
  await expect(parsed('{"a": [{"deny": ["x"],\n"d\\u0065ny"\n: []}]}')).rejects.toThrow(
    'file, line 2: "deny" is given twice',
  );
});

test('a comment or the same value may be repeated', async () => {
  const text = '{"//": "a", "//": "b", "_comment": 1, "_comment": 2, "n": 1, "n": 1, "in": {"n": 2}}';
  expect(await parsed(text)).toEqual(JSON.parse(text));
});

test('quotes, colons and backslashes in text neither hide a repeat nor pass for one', async () => {
  await fc.assert(
    fc.asyncProperty(fc.dictionary(awkward, awkward, { noNullPrototype: true }), awkward, async (others, end) => {
      const [key, rest] = [JSON.stringify(`k${end}`), `"others": ${JSON.stringify(others)}`];
      expect(await parsed(`{${key}: 1, ${rest}}`)).toEqual({ [`k${end}`]: 1, others });
      await expect(parsed(`{${key}: 1, ${rest}, ${key}: 2}`)).rejects.toThrow('is given twice');
    }),
    { seed: 1 },
  );
});
