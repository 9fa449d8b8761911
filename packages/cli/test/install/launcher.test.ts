import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { chatServer } from '../harness/chat-server.ts';
import { protocolServer } from '../harness/protocol-server.ts';
import { ERRAND, newUser, REPOSITORY } from '../harness/user.ts';

/** A copy of the bundle that has never run. */
function newBundle() {
  const user = newUser();
  const dist = join(user.root, 'bundle/dist');
  cpSync(join(REPOSITORY, 'dist'), dist, { recursive: true, filter: (path) => /(dist|\.cjs)$/.test(path) });
  const run = (args, flags = []) =>
    execa(process.execPath, [...flags, join(dist, 'errand.cjs'), ...args], {
      cwd: user.project,
      env: user.env,
      extendEnv: false,
      stdin: 'ignore',
    });
  return {
    user,
    dist,
    run,
    caches: () => readdirSync(dist).flatMap((name) => (name.endsWith('.cjs') ? [] : [join(dist, name)])),
    expectToWork: async (flags = []) =>
      expect(await run(['subagent', 'list', '--json', '--quiet'], flags)).toMatchObject({ stdout: '[]', stderr: '' }),
  };
}

test('many first runs at once leave whole code caches, which only their owner can write', async () => {
  const { caches, expectToWork } = newBundle();
  await Promise.all([1, 2, 3, 4, 5, 6].map(() => expectToWork()));
  expect(caches()).not.toEqual([]);
  for (const cache of caches()) {
    expect(cache).toMatch(/\.cache$/);
    expect(statSync(cache).mode & 0o022).toBe(0);
  }
  await expectToWork();
});

test('a task adds its functions to the code caches that another command began', async () => {
  const { user, run, caches, expectToWork } = newBundle();
  await expectToWork();
  const begun = caches();
  const size = () => begun.reduce((sum, cache) => sum + statSync(cache).size, 0);
  const before = size();
  user.agentOn((await chatServer('Done.')).url);
  await run(['task', 'agent', 'Do the job.']);
  expect(size()).toBeGreaterThan(before);
  expect((await run(['task', 'agent', 'Do the job.'])).stdout).toBe('Done.');
});

test('the code caches that a long run writes are of use to a short one', async () => {
  const { user, run } = newBundle();
  const linger = user.write('linger.cjs', 'setTimeout(() => {}, 200)');
  expect((await run(['--version'], ['--require', linger])).stderr).toBe('');
  const watch = user.write(
    'watch.cjs',
    `const vm = require('vm');
    vm.Script = class extends vm.Script {
      constructor(source, options) {
        super(source, options);
        if (options.filename.endsWith('main.cjs')) console.error('Rejected:', this.cachedDataRejected);
      }
    };`,
  );
  expect((await run(['--version'], ['--require', watch])).stderr).toBe('Rejected: false');
});

test.each(['chat', 'anthropic', 'responses'])(
  'a task on %s that calls no tool loads no code for tools, delegation, the store commands or zod',
  async (protocol) => {
    const { user, run, caches } = newBundle();
    const { url, provider } = await protocolServer(protocol, { content: 'Done.' });
    user.agentOn(url, {}, { provider });
    // With bash, a slow reply would leave time to get the sandbox ready.
    await run(['task', 'agent', 'Do the job.', '--tools', 'read,edit']);
    const loaded = caches().map((cache) => cache.replace(/(?<=\.cjs).*/, ''));
    expect(loaded.flatMap((file) => /deferred-([a-z]+)/.exec(file)?.[1] ?? [])).toEqual(['task']);
    expect(loaded.filter((file) => readFileSync(file, 'utf8').includes('$ZodObject'))).toEqual([]);
  },
);

test.each([
  ['emptied', () => Buffer.alloc(0)],
  ['cut short', (bytes) => bytes.subarray(0, bytes.length >> 1)],
  ['overwritten in the middle', (bytes) => bytes.fill(0xab, 100, bytes.length - 100)],
])('a code cache that was %s is replaced', async (_, damage) => {
  const { caches, expectToWork } = newBundle();
  await expectToWork();
  const cache = caches().toSorted((a, b) => statSync(b).size - statSync(a).size)[0];
  const damaged = damage(readFileSync(cache));
  writeFileSync(cache, damaged);
  await expectToWork();
  expect(readFileSync(cache).equals(damaged)).toBe(false);
});

test('a code cache is not used for a changed source of the same length', async () => {
  const { dist, run } = newBundle();
  for (const word of ['one', 'two']) {
    writeFileSync(join(dist, 'main.cjs'), `exports.start = () => console.log('${word}')`);
    expect((await run([])).stdout).toBe(word);
  }
});

test('a code cache made under other V8 flags does no harm', async () => {
  const { expectToWork } = newBundle();
  await expectToWork(['--no-opt']);
  await expectToWork();
});

test('a code cache that can be neither read nor written does no harm', async () => {
  const { caches, expectToWork } = newBundle();
  await expectToWork();
  const blocked = caches();
  for (const cache of blocked) {
    rmSync(cache);
    mkdirSync(cache);
  }
  await expectToWork();
  expect(caches()).toEqual(blocked);
});

test('the command line reads no package.json or locale file from around the bundle', async () => {
  const { user, run } = newBundle();
  for (const folder of [user.root, user.project]) {
    user.write(join(folder, 'package.json'), { version: '9.9.9' });
    user.write(join(folder, 'locales/en.json'), '{ broken');
  }
  const { version } = JSON.parse(readFileSync(join(REPOSITORY, 'package.json'), 'utf8'));
  expect((await run(['--version'])).stdout).toBe(version);
  expect((await run(['--help'])).stdout).toContain('Options:');
});

test.each(['18.20.8', '20.18.3', '22.11.0'])('Node %s is told that it is too old', async (version) => {
  const pretend = newUser().write(
    'pretend.cjs',
    `Object.defineProperty(process.versions, 'node', { value: '${version}' });`,
  );
  for (const program of [ERRAND, join(REPOSITORY, 'scripts/setup/main.mjs')]) {
    const { exitCode, stderr } = await execa(process.execPath, ['--require', pretend, program], { reject: false });
    expect(exitCode).toBe(2);
    expect(stderr).toMatch(new RegExp(`^errand needs Node.js 20.19 .* this is ${version}`));
  }
});

test('store commands load none of the code that runs a task', async () => {
  const { user, run, caches } = newBundle();
  const lines = [
    '/profile save model p --provider openai --model m',
    '/subagent init p',
    '/subagent list',
    '/run list',
    `/trust ${user.write('plan.yaml', 'agent: code\ntask: Go.\n')} --yes`,
  ];
  await run(['--script', user.write('store.errand', lines.join('\n'))]);
  expect(caches().filter((cache) => cache.includes('deferred-'))).not.toEqual([]);
  expect(caches().filter((cache) => cache.includes('deferred-task'))).toEqual([]);
});
