import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scriptLines } from '../../src/parse/script-lines.ts';

const texts = (source) => [...scriptLines(source)].map((line) => line.unclosed ?? line.words.map((word) => word.text));
const tricky = fc.string({ unit: fc.constantFrom(...' \t\n"\'\\#$-=aé1😀') });

test.each([
  ['a  "b c"  \'d e\'', [['a', 'b c', 'd e']]],
  ['# note\n\na # note\nb#c', [['a'], ['b#c']]],
  ['a \\\n  b', [['a', 'b']]],
  [
    "don't stop\nit's fine",
    [
      ["don't", 'stop'],
      ["it's", 'fine'],
    ],
  ],
  ['C:\\work\\new "C:\\work\\new"', [['C:\\work\\new', 'C:\\work\\new']]],
  ["--flag=\"a b\" \"\" 'it'\\''s'", [['--flag=a b', '', "it's"]]],
  ['"one\r\ntwo"\r\nb\r\n', [['one\ntwo'], ['b']]],
  ['"${HOME} `x` \\"q\\""', [['${HOME} `x` "q"']]],
  ['a\nb "open\nc', [['a'], '"']],
])('splits %j', (source, expected) => {
  expect(texts(source)).toEqual(expected);
});

test('numbers lines across quotes and continuations', () => {
  expect([...scriptLines('a "1\n2"\n\nb \\\n c\nd')].map(({ line }) => line)).toEqual([1, 4, 6]);
});

test('any words survive either kind of quoting', () => {
  const quotings = [(word) => `"${word.replace(/["\\]/g, '\\$&')}"`, (word) => `'${word.replaceAll("'", "'\\''")}'`];
  const script = fc.array(fc.array(tricky, { minLength: 1 }));
  fc.assert(
    fc.property(script, fc.constantFrom(...quotings), fc.constantFrom('\n', '\r\n'), (lines, quote, end) => {
      expect(texts(lines.map((words) => words.map(quote).join(' ')).join(end))).toEqual(lines);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('any text ends, with rising line numbers', () => {
  fc.assert(
    fc.property(tricky, (source) => {
      const numbers = [...scriptLines(source)].map(({ line }) => line);
      expect(numbers).toEqual([...new Set(numbers)].sort((a, b) => a - b));
    }),
    { seed: 2, numRuns: 500 },
  );
});
