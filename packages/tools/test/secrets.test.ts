import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { fromBytes, raw } from '../src/files/raw-names.ts';
import { configFilesIn, readConfigs, withoutCredentials } from '../src/secrets/git-config.ts';
import { secretPlaces } from '../src/secrets/places.ts';
import { REDACTED, Redactor } from '../src/secrets/redactor.ts';
import { Output } from '../src/shell/output.ts';

fc.configureGlobal({ seed: 1, numRuns: 200 });

function newFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'errand-test-')));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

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
  const folder = newFolder();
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

test("a submodule's config is known by its real path when the folder of modules is a link", () => {
  const folder = newFolder();
  for (const name of ['.git', 'cache/one']) mkdirSync(join(folder, name), { recursive: true });
  for (const name of ['HEAD', 'config']) writeFileSync(join(folder, 'cache/one', name), '');
  symlinkSync('../cache', join(folder, '.git/modules'));
  expect(readConfigs(configFilesIn(join(folder, '.git')), folder)).toMatchObject([
    { path: join(folder, 'cache/one/config') },
  ]);
});

test('a later step hides the file that a rotated link now leads to', () => {
  const uptime = vi.spyOn(process, 'uptime');
  onTestFinished(() => uptime.mockRestore());
  const folder = newFolder();
  const link = join(folder, 'token');
  const setup = { env: { HOME: folder }, folders: { config: '', data: '' }, keyFiles: [link] };
  for (const [seconds, name] of ['old', 'new'].entries()) {
    uptime.mockReturnValue(seconds);
    rmSync(link, { force: true });
    symlinkSync(name, link);
    expect(secretPlaces({ ...setup })).toContain(join(folder, name));
  }
});

test('a piece from the middle of a long key is redacted', () => {
  const key = Array.from({ length: 400 }, (_, at) => at).join('x');
  const redactor = new Redactor();
  redactor.add(key);
  expect(redactor.piece(key.slice(300, 800))).toBe(REDACTED);
});
