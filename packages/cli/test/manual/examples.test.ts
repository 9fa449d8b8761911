import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { started } from '../remote/network.ts';
import { needed } from '../views/programs.ts';
import { newClone } from './clone.ts';
import { outsideWorld } from './outside.ts';
import { commandsOf, isStored, PAGES, page, SHELLS } from './pages.ts';
import { newReader } from './reader.ts';
import { expectSuccess } from './steps.ts';

const LANGUAGES = {
  run: [...SHELLS, 'errand', 'js'],
  notCommands: ['json', 'jsonl', 'yaml', 'markdown', 'ini', 'text', 'mermaid'],
};

const IN_CLONE = /^(scripts\/|npm install -g \.)/m;
const WORKER = /^errand \/?worker --/;
const { isSkipped: lacksRedis } = needed('redis-server');

const outside = await outsideWorld();

function start(reader, { language, text }, clone) {
  if (language === 'errand') return reader.script(text);
  if (language === 'js') return reader.shell(`node ${reader.write('example.mjs', text)}`);
  return reader.shell(text, IN_CLONE.test(text) ? { cwd: clone } : {});
}

const WITH_EXAMPLES = PAGES.filter(({ blocks }) => blocks.some(({ language }) => LANGUAGES.run.includes(language)));

test.for(WITH_EXAMPLES)('the examples in $path work, in order', async (current, { skip }) => {
  const needsQueue = commandsOf(current).some((line) => WORKER.test(line));
  skip(needsQueue && lacksRedis);
  const reader = await newReader(outside);
  // Trusting one more authority slows each start, and the first steps' profile needs none.
  if (/https:|--provider (?!anthropic|replay|acp)/.test(commandsOf(current).join('\n')))
    reader.env.NODE_EXTRA_CA_CERTS = outside.certFile;
  if (current.path !== 'README.md') await reader.takeFirstSteps();
  if (needsQueue) await reader.withQueue();
  const clone = commandsOf(current).some((line) => IN_CLONE.test(line)) && newClone(reader);

  const workers = [];
  for (const block of current.blocks) {
    const { language, file, text } = block;
    if (file) reader.write(isStored(file) ? join(reader.store, file) : file, `${text}\n`);
    else if (WORKER.test(text)) workers.push(await started(reader.shell(`exec ${text}`), 'is ready'));
    else if (LANGUAGES.run.includes(language)) expectSuccess(await start(reader, block, clone), text);
  }
  for (const { child } of workers) {
    child.kill('SIGTERM');
    expectSuccess(await child, 'The worker');
  }

  const { text: reference } = page('docs/reference.md');
  const stored = readdirSync(reader.store).filter((name) => !name.startsWith('.'));
  expect(stored.filter((name) => !reference.includes(`>/${name}`))).toEqual([]);
});

test('every block has a language that says whether to run it', () => {
  const known = Object.values(LANGUAGES).flat();
  const others = PAGES.flatMap(({ path, blocks }) =>
    blocks.flatMap(({ language, text }) => (known.includes(language) ? [] : `${path}: ${text}`)),
  );
  expect(others).toEqual([]);
});

test('a command that names another address fails, and reaches nothing', async () => {
  const reader = await newReader({ ...outside, env: { ...outside.env, OWN_PORTS: '' } });
  await reader.takeFirstSteps();
  const { exitCode, stdout, stderr } = await reader.shell('errand /profile test work');
  expect([exitCode > 0, stdout + stderr]).toEqual([true, expect.stringContaining('test has no server at 127.0.0.1')]);
});
