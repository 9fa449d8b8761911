import fc from 'fast-check';
import { expect, test } from 'vitest';
import { capped, MAX_BYTES } from '../src/cap.ts';
import { splice } from '../src/files/splice.ts';

fc.configureGlobal({ seed: 1, numRuns: 500 });

const textFrom = (...units) => fc.string({ unit: fc.constantFrom(...units) });
const withLf = (text) => text.replaceAll('\r\n', '\n');
const withCrlf = (text) => text.replaceAll('\n', '\r\n');
const replaceAll = (text, old_string, new_string) =>
  splice(text, { old_string, new_string, replace_all: true }, Infinity).text;
const plain = textFrom('a', 'b', '$&', '$$', '\n', '😀');

test('an edit of a CRLF file is the same edit as that of its LF twin', () => {
  fc.assert(
    fc.property(plain, plain, plain, plain, (before, old, after, next) => {
      fc.pre(old !== '' && old !== next);
      const text = `${before}${old}${after}\n`;
      const expected = text.replaceAll(old, () => next);
      expect(replaceAll(text, old, next)).toBe(expected);
      expect(replaceAll(`\ufeff${withCrlf(text)}`, old, next)).toBe(`\ufeff${withCrlf(expected)}`);
    }),
  );
});

test('an edit of a file with mixed endings keeps every byte outside the match', () => {
  const mixed = textFrom('a', 'b', '\n', '\r\n');
  fc.assert(
    fc.property(mixed, mixed, mixed, plain, (before, old, after, next) => {
      const result = replaceAll(`${before}<${old}>${after}`, withLf(`<${old}>`), next);
      const middle = result.slice(before.length, result.length - after.length);
      expect(result).toBe(before + middle + after);
      expect(withLf(middle)).toBe(next);
    }),
  );
});

test('without replace_all, an edit succeeds exactly when one position matches', () => {
  fc.assert(
    fc.property(textFrom('a', 'b'), fc.stringMatching(/^[ab]{1,3}$/), (text, old_string) => {
      const positions = [...text].filter((_, at) => text.startsWith(old_string, at));
      const edit = () => splice(text, { old_string, new_string: 'x' }, Infinity).text;
      if (positions.length === 1) expect(edit()).toBe(text.replace(old_string, 'x'));
      else expect(edit).toThrow(positions.length === 0 ? 'not found' : 'occurs');
    }),
  );
});

test('following the hints of capped output gives each line once', () => {
  const line = fc.tuple(fc.constantFrom('a', '€'), fc.nat(16_000)).map(([unit, count]) => `${unit.repeat(count)}\n`);
  fc.assert(
    fc.property(fc.array(line), fc.integer({ min: 1, max: 12 }), (lines, maxLines) => {
      let seen = '';
      for (let first = 0; first < lines.length; ) {
        const page = capped({ text: lines.slice(first).join(''), maxLines, rest: (shown) => `${shown}` });
        const [hint = '', shown = lines.length] = /\[More follows\. (\d+)\]$/.exec(page) ?? [];
        expect(Buffer.byteLength(page) - hint.length).toBeLessThanOrEqual(MAX_BYTES);
        seen += page.slice(0, page.length - hint.length);
        first += Number(shown);
      }
      expect(seen).toBe(lines.join(''));
    }),
    { numRuns: 100 },
  );
});
