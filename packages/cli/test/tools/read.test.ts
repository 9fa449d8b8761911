import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { newUser } from '../harness/user.ts';
import { containing, useTools } from './use-tools.ts';

const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  'base64',
);
const lines = (from, to) => Array.from({ length: to - from + 1 }, (_, n) => `${from + n}\n`).join('');

test('a long file comes in pages that name the next offset', async () => {
  const user = newUser();
  user.write('a', lines(1, 40_000));
  const { results } = await useTools(user, [
    ['read', { path: 'a' }],
    ['read', { path: 'a', offset: 30_000, limit: 2 }],
    ['read', { path: 'a', offset: 38_001, limit: 9999 }],
    ['read', { path: 'a', offset: 40_001 }],
  ]);
  expect(results).toEqual([
    `${lines(1, 2000)}[More follows. Read on with offset 2001, or use grep.]`,
    '30000\n30001\n[More follows. Read on with offset 30002, or use grep.]',
    lines(38_001, 40_000),
    ...containing('a ends at line 40000.'),
  ]);
});

test('a huge line is cut between characters, and the next line can be reached', async () => {
  const user = newUser();
  user.write('a', `${'€'.repeat(1_000_000)}\nlast`);
  user.write('b', '😀'.repeat(20_000));
  user.write('c', `x${'😀'.repeat(20_000)}`);
  const { results } = await useTools(user, [
    ['read', { path: 'a' }],
    ['read', { path: 'a', offset: 2 }],
    ['read', { path: 'b' }],
    ['read', { path: 'c' }],
  ]);
  const cut = '\n[This line is cut at 50000 bytes. Read on with offset 2, or use grep.]';
  expect(results).toEqual([
    '€'.repeat(16_666) + cut,
    'last',
    '😀'.repeat(12_500) + cut,
    `x${'😀'.repeat(12_499)}${cut}`,
  ]);
});

test('text comes back as it is, and anything else is explained', async () => {
  const user = newUser();
  const files = {
    crlf: '\ufeffa\r\n\r\nb',
    gif: 'GIF89a is a format',
    empty: '',
    latin: Buffer.from('café', 'latin1'),
    wide: Buffer.from('\ufeffa', 'utf16le'),
    huge: Buffer.concat([PNG, Buffer.alloc(4_000_000)]),
  };
  for (const [name, content] of Object.entries(files)) user.write(name, content);
  const list = [...Object.keys(files), '.'].map((path) => ['read', { path }]);
  expect((await useTools(user, list)).results).toEqual([
    files.crlf,
    files.gif,
    ...containing('empty', 'caf\ufffd\n[The file is not UTF-8', 'binary or UTF-16', 'over the limit', 'is a folder'),
  ]);
});

test('an image reaches the model as an image, whatever its name', async () => {
  const user = newUser();
  user.write('shot.txt', PNG);
  const { server } = await useTools(user, [['read', { path: 'shot.txt' }]]);
  expect(server.requests[1].raw).toContain(`data:image/png;base64,${PNG.toString('base64')}`);
});

test('ls sorts, marks folders and links, and is capped', async () => {
  const user = newUser();
  for (const name of ['b', '.a', 'Z']) user.write(name, '');
  for (let n = 1000; n <= 3000; n++) user.write(`many/${n}`, '');
  mkdirSync(join(user.project, 'empty'));
  symlinkSync('b', join(user.project, 'link'));
  const list = ['.', 'empty', 'many'].map((path) => ['ls', { path }]);
  expect((await useTools(user, list)).results).toEqual([
    '.a\nZ\nb\nempty/\nlink@\nmany/',
    '[The folder is empty.]',
    `${lines(1000, 2999)}[More follows. Use glob with a pattern.]`,
  ]);
});

test('a page that redacting makes shorter still says that more follows', async () => {
  const user = newUser();
  const [key, line] = ['k'.repeat(99), `${'x'.repeat(99)}\n`];
  user.write('a', `${key}\n${line.repeat(1000)}`);
  const { results } = await useTools(user, [['read', { path: 'a' }]], [], { env: { SOME_API_KEY: key } });
  expect(results).toEqual([
    `[redacted by errand]\n${line.repeat(499)}[More follows. Read on with offset 501, or use grep.]`,
  ]);
});

test('no part of a key is shown where a long line is cut', async () => {
  const user = newUser();
  const key = 'Q'.repeat(99);
  user.write('a', `needle${'x'.repeat(450)}${key}x\n${'x'.repeat(600)}${key}${'x'.repeat(50)}needle`);
  user.write('b', `${'x'.repeat(49_950)}${key}`);
  const tools = [
    ['grep', { pattern: 'needle' }],
    ['read', { path: 'b' }],
  ];
  const { results } = await useTools(user, tools, [], { env: { SOME_API_KEY: key } });
  expect(results.map((text) => [text.includes('Q'), text.match(/redacted/g).length])).toEqual([
    [false, 2],
    [false, 1],
  ]);
});
