import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { plainFields } from '../src/agent-files/plain-fields.ts';

const piece = fc.constantFrom(...'aZ1é,:#-?*&!|>%@`[]{}"\'\\ \t\u00a0\u0085\u2028\ufeff', 'true', 'NULL', 'Read', ' ');
const line = fc.tuple(
  fc.constantFrom('name', 'tools', 'a-b', 'constructor', 'null', 'True'),
  fc.constantFrom('a', 'no', 'false', ''),
  fc.string({ unit: piece, maxLength: 4 }),
);

test('frontmatter that is read without the YAML library gives what the library would', () => {
  const sources = fc
    .sample(fc.array(line, { minLength: 1, maxLength: 2 }), { seed: 1, numRuns: 5000 })
    .map((lines) => lines.map(([key, start, rest]) => `${key}: ${start}${rest}`).join('\n'))
    .filter(plainFields);
  expect(sources.length).toBeGreaterThan(500);
  for (const source of sources) expect([...plainFields(source)], source).toEqual(Object.entries(parse(source)));
});
