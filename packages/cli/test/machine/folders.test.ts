import { cpSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { byTask, chatServer } from '../harness/chat-server.ts';
import { newUser, REPOSITORY } from '../harness/user.ts';
import { checkout, inRepository, obedient } from '../isolation/checkout.ts';
import { sandboxTest } from '../sandbox/shell.ts';
import { NO_ACCOUNT, readOnly, shell, under } from './launch.ts';

const AWKWARD = `a b \u00e9 e\u0301 'c' "d" $e;f,g:%s`;
const refusal = (pattern) => ({ exitCode: 2, stderr: expect.stringMatching(pattern) });

sandboxTest(
  'awkward paths work for every folder, with a home too long for a socket and a read-only install',
  async () => {
    const user = newUser();
    const [home, project, temp, install] = ['h'.repeat(120), 'p', 't', 'i'].map((name) =>
      join(user.root, name + AWKWARD),
    );
    for (const folder of [home, project, temp]) mkdirSync(folder);
    cpSync(join(REPOSITORY, 'dist'), join(install, 'dist'), {
      recursive: true,
      filter: (path) => !path.includes('.cache'),
    });
    symlinkSync(join(REPOSITORY, 'node_modules'), join(install, 'node_modules'));
    inRepository({ ...user, project }, {});
    const { url } = await chatServer(byTask(obedient));

    const input = `/profile save model p --provider openai-compatible --model m --base-url ${url}
    /subagent save agent p manual Obey.
    /task agent 'echo one > "$TMPDIR/one" && cp "$TMPDIR/one" one' --isolated --background
    /run wait last
    /task agent 'cp one two' --check 'test -s two'`;
    const env = { PATH: user.env.PATH, HOME: home, TMPDIR: relative(project, temp) };
    const errand = join(install, 'dist/errand.cjs');
    const { exitCode, stderr } = await under(user, readOnly(install), ['--script', '-'], {
      input,
      env,
      errand,
      cwd: project,
    });
    expect(exitCode, stderr).toBe(0);
    expect([user.read(join(project, 'two')), readdirSync(temp)]).toEqual(['one\n', []]);
  },
);

sandboxTest('a user with no home folder is told of ERRAND_HOME, and can work with it', async () => {
  const { user } = await checkout({ a: '' });
  const { PATH, ERRAND_HOME } = user.env;
  expect(await under(user, NO_ACCOUNT, ['profile', 'list'], { env: { PATH } })).toMatchObject(
    refusal(/^errand: This user has no home folder. Set ERRAND_HOME or HOME.$/),
  );
  const input = '/subagent list\n/subagent check\n/task agent "echo new > a" --isolated';
  const { exitCode, stderr } = await under(user, NO_ACCOUNT, ['--script', '-'], { input, env: { PATH, ERRAND_HOME } });
  expect(exitCode, stderr).toBe(0);
  expect(user.read('a')).toBe('new\n');
});

sandboxTest("an empty HOME doesn't make the checkout's files the user's own", async () => {
  const user = newUser();
  user.write('.llxprt/profiles/planted.json', { version: 1, provider: 'openai', model: 'm' });
  const { stdout, stderr } = await under(user, NO_ACCOUNT, ['profile', 'import'], { env: { ...user.env, HOME: '' } });
  expect([stdout, stderr]).toEqual(['', expect.stringContaining('There is no LLxprt Code configuration')]);
});

sandboxTest('a read-only home can be read, and a task is refused before any request', async () => {
  const user = newUser();
  const server = await chatServer('Done.');
  user.agentOn(server.url);
  await user.task();
  const input = '/subagent list\n/run list\n/run log last\n/run report last\n/run wait last\n/task agent Go.';
  expect(await under(user, readOnly(user.store), ['--script', '-'], { input })).toMatchObject(
    refusal(/line 6: Can't write .*EROFS.*set ERRAND_HOME to a writable one/),
  );
  expect(server.requests).toHaveLength(1);
});

sandboxTest('with only the config folder or only the data folder read-only, the other takes a save', async () => {
  const user = newUser();
  const [config, data] = ['config', 'data'].map((name) => join(user.root, name));
  for (const folder of [config, data]) mkdirSync(join(folder, 'errand'), { recursive: true });
  const env = { PATH: user.env.PATH, HOME: user.home, XDG_CONFIG_HOME: config, XDG_DATA_HOME: data };
  const saves = [
    await under(user, readOnly(config), ['key', 'save', 'work'], { env, input: 'a-long-key' }),
    await under(user, readOnly(data), ['set', 'retries', '2'], { env }),
  ];
  expect(saves).toMatchObject([{ exitCode: 0 }, { exitCode: 0 }]);
  expect([config, data].map((folder) => readdirSync(join(folder, 'errand')))).toEqual([
    ['settings.json'],
    ['credentials'],
  ]);
});

sandboxTest("a read-only checkout isn't blamed on the home folder, and its work is kept", async () => {
  const { user, isolated } = await checkout({ a: 'old\n' });
  await isolated('echo new > a', '--no-merge');
  expect(await under(user, readOnly(user.project), ['run', 'apply', 'last'])).toMatchObject(
    refusal(/Can't write .*\.git.*Check that you may write there.$/),
  );
  await user.ok(['run', 'apply', 'last']);
  expect(user.read('a')).toBe('new\n');
});

sandboxTest("a run's socket that fits neither the home nor /tmp is refused, and leaves no run", async () => {
  const user = newUser();
  const home = join(user.root, 'h'.repeat(120));
  user.agentOn((await chatServer('Done.')).url);
  cpSync(user.store, home, { recursive: true });
  const walls = [...readOnly('/tmp'), '--bind', home, home];
  expect(await under(user, walls, ['task', 'agent', 'Go.'], { env: { ...user.env, ERRAND_HOME: home } })).toMatchObject(
    refusal(/Can't write \/tmp .*Set ERRAND_HOME to a short path/),
  );
  expect(readdirSync(join(home, 'runs'))).toEqual([]);
});

test('doctor names a missing temp folder and a store that takes no more, and goes on', async () => {
  const user = newUser();
  const noTemp = await user.run(['doctor'], { env: { TMPDIR: join(user.root, 'gone') } });
  expect(noTemp.stdout).toMatch(/problem +folders +Can't write the temp folder .*gone.*Set TMPDIR[\s\S]*ok +git/);
  const full = await under(user, shell('ulimit -f 0; exec "$@"'), ['doctor']);
  expect(full.stdout).toMatch(/problem +folders +Can't write .*store[\s\S]*ok +git/);
  expect([noTemp.exitCode, full.exitCode]).toEqual([2, 2]);
});

test('a check and a private copy name a missing temp folder before any request', async () => {
  const { user, server } = await checkout({ a: '' });
  const inTemp = (...args) =>
    user.run(['task', 'agent', 'true', ...args], { env: { TMPDIR: join(user.root, 'gone') } });
  expect(await inTemp('--check', 'true', '--no-sandbox')).toMatchObject(refusal(/--check can't run.*Set TMPDIR/));
  expect((await inTemp('--isolated', '--tools', 'read')).stderr).toMatch(/Set TMPDIR.*\/run resume/);
  expect(server.requests).toEqual([]);
});
