import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { fromBytes, raw } from '../src/files/raw-names.ts';
import { withoutCredentials } from '../src/secrets/git-config.ts';
import { REDACTED, Redactor } from '../src/secrets/redactor.ts';
import { Output } from '../src/shell/output.ts';

fc.configureGlobal({ seed: 1, numRuns: 200 });

test('any name comes back as the same bytes', () => {
  fc.assert(fc.property(fc.uint8Array(), (bytes) => Buffer.from(raw(fromBytes(Buffer.from(bytes)))).equals(bytes)));
});

test('a git config loses its credentials however it is laid out, and keeps the rest', () => {
  const secret = fc.constantFrom(
    '[http "https://example.com/"]\n\textraheader = AUTHORIZATION: basic sesame',
    '[http] ExtraHeader="a: \\\nsesame"',
    '[remote "a]"]\nurl = https://me:sesame@example.com/a',
    '[url "HTTPS://sesame@example.com"]',
    '[credential]\nhelper = "!echo password=sesame"',
    '[http]\n# extraheader = sesame',
  );
  const plain = fc.constantFrom('[core]\nbare = false', '', '[remote "b"]\nurl = git@example.com:b', '# a note \\');
  fc.assert(
    fc.property(
      fc.array(plain),
      secret,
      fc.constantFrom('\n', '\r\n'),
      fc.constantFrom('', '\ufeff'),
      (others, line, ending, mark) => {
        const saved = (lines) => mark + lines.join('\n').replaceAll('\n', ending);
        expect(withoutCredentials(saved(others))).toBeUndefined();
        const cleaned = withoutCredentials(saved([...others, line, '[user]', 'name = kept']));
        expect(cleaned).toContain('name = kept');
        expect(cleaned).not.toContain('sesame');
      },
    ),
  );
});

test('a key is redacted wherever the pieces of the output break', () => {
  const folder = mkdtempSync(join(tmpdir(), 'errand-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const key = 'KEY-0123456789-ABCDEF';
  const redactor = new Redactor();
  redactor.add(key);
  const text = `${key}😀\n`.repeat(25_000);
  fc.assert(
    fc.property(fc.integer({ min: 1000, max: 70_000 }), (size) => {
      const path = join(folder, 'saved');
      rmSync(path, { force: true });
      const output = new Output(redactor, { path, name: 'saved', room: Infinity });
      for (const piece of text.match(new RegExp(`.{1,${size}}`, 'gsu'))) output.add(piece);
      expect(output.finish()).not.toMatch(/KEY|DEF/);
      expect(readFileSync(path, 'utf8') === text.replaceAll(key, REDACTED)).toBe(true);
    }),
    { numRuns: 15 },
  );
});
