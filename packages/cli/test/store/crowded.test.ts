import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DOCUMENT_LIMIT } from '../../../core/src/store/document.ts';
import { chatServer } from '../harness/chat-server.ts';
import { newUser } from '../harness/user.ts';

const NAMES = Array.from({ length: 30 }, (_, at) => `s${at}`);

/** Logs each path that is opened or listed. The clock is put forward, so that no file has only just changed. */
const SPY = `
const fs = require('node:fs');
const now = Date.now;
Date.now = () => now() + 1000;
for (const name of ['openSync', 'readdirSync']) {
  const real = fs[name];
  fs[name] = (path, ...rest) => (fs.writeSync(2, '<' + path + '>'), real(path, ...rest));
}`;

function crowdedUser() {
  const user = newUser();
  for (const name of NAMES) user.subagent(name, 'p');
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(user.write(join(user.root, 'spy.cjs'), SPY))}` };
  /** Runs a command, and tells how often it read a path in the store. */
  async function watch(args, expected = 0) {
    const { stdout, stderr, exitCode } = await user.run(args, { env });
    expect(exitCode, stderr).toBe(expected);
    return { stdout, stderr, readingsOf: (path) => stderr.split(`<${join(user.store, path)}>`).length - 1 };
  }
  return { ...user, watch };
}

test('a lead that may delegate to all finds them from one listing', async () => {
  const user = crowdedUser();
  const server = await chatServer('Done.');
  user.profile('p', server.url);
  user.subagent('lead', 'p', { subagents: '*' });
  const { readingsOf } = await user.watch(['task', 'lead', 'Go.']);
  for (const name of NAMES) expect(server.requests[0].raw).toContain(name);
  expect(readingsOf('subagents')).toBe(1);
});

test("trust is read once for all of a project's files, and /trust opens none of the user's", async () => {
  const user = crowdedUser();
  for (const name of NAMES) user.write(`.errand/subagents/our-${name}.json`, { name, systemPrompt: 'Help.' });
  expect((await user.watch(['trust', '--yes'])).readingsOf('subagents/s0.json')).toBe(0);
  const { stdout, readingsOf } = await user.watch(['subagent', 'list', '--json']);
  expect(JSON.parse(stdout).filter(({ trusted }) => trusted)).toHaveLength(2 * NAMES.length);
  expect(readingsOf('trust.json')).toBe(1);
});

test('a full list of trusted files makes room by forgetting those that are gone', async () => {
  const user = newUser();
  const gone = join(user.root, 'gone', 'x'.repeat(DOCUMENT_LIMIT - 200));
  user.write(join(user.store, 'trust.json'), { version: 1, files: { [gone]: '' } });
  for (const name of ['a', 'b']) user.write(`.errand/subagents/${name}.json`, { systemPrompt: 'Help.' });
  const { stdout, stderr } = await user.script('/trust --yes\n/subagent show a --json');
  expect(stdout, stderr).toContain('"trusted": true');
});

test('an import lists the store once, and opens only the subagents whose names it wants', async () => {
  const user = crowdedUser();
  for (const name of ['s0', 'a', 'b'])
    user.write(`theirs/${name}.md`, `---\nname: ${name}\ndescription: D\n---\nHelp.`);
  const { stdout, readingsOf } = await user.watch(['subagent', 'import', 'theirs', '--json']);
  expect(JSON.parse(stdout).map(({ name }) => name)).toEqual(['a', 'b', 's0-2']);
  expect(['subagents', 'subagents/s0.json', 'subagents/s1.json'].map(readingsOf)).toEqual([1, 1, 0]);
});

test('a team is saved from one listing, and a delete reads each subagent once', async () => {
  const user = crowdedUser();
  for (const name of ['p', 'unused']) user.profile(name, 'http://127.0.0.1:1/v1');
  expect((await user.watch(['subagent', 'init', 'p'])).readingsOf('subagents')).toBe(1);
  expect((await user.watch(['profile', 'delete', 'unused', '--yes'])).readingsOf('subagents/s0.json')).toBe(1);
});

test('a mistyped name is answered without opening a stored subagent', async () => {
  const { stderr, readingsOf } = await crowdedUser().watch(['subagent', 'show', 's29x'], 2);
  expect(stderr).toContain('Did you mean "s29"?');
  expect(readingsOf('subagents/s0.json')).toBe(0);
});

test('a profile that is named by escapes is in use', async () => {
  const user = newUser();
  user.profile('p', 'http://127.0.0.1:1/v1');
  user.write(join(user.store, 'subagents/odd.json'), '{"systemPrompt": "Help.", "profile": "\\u0050"}');
  expect((await user.run(['profile', 'delete', 'p', '--yes'])).stderr).toContain('is used by subagent "odd"');
});

test('the profiles are read once for the status of all buckets', async () => {
  const user = crowdedUser();
  user.profile('p', 'http://127.0.0.1:1/v1', {}, { auth: { type: 'apikey', buckets: ['b'] } });
  for (const bucket of ['a', 'b'])
    await user.ok(['auth', 'openai-compatible', 'login', bucket], { input: 'a-long-key' });
  const { stdout, readingsOf } = await user.watch(['auth', 'status', '--json']);
  expect(JSON.parse(stdout).map(({ profiles }) => profiles)).toEqual([[], ['p']]);
  expect(readingsOf('profiles/p.json')).toBe(1);
});
