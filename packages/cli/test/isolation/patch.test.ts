import { execa } from 'execa';
import { expect, test } from 'vitest';
import { calls } from '../harness/chat-server.ts';
import { hasTerminal, onTerminal } from '../harness/terminal.ts';
import { ERRAND } from '../harness/user.ts';
import { checkout, turnOf } from './checkout.ts';

const DIFF = ['run', 'diff', 'last'];
const writing = (content) => (_, messages) =>
  turnOf(messages) === 1 ? calls(['write', { path: 'new', content }]) : 'Done.';

test.each([
  [['--no-merge'], {}, 'a\fb\rc\x1b[0m\u202e\n::d\n'],
  [[], {}, 'a\fb\rc\x1b[0m\u202e\n::d\n'],
  [['--no-merge'], { CI: 'true' }, 'a\fb\rc\n'],
])('a pipe carries control characters to git apply: %j %j', async (flags, env, content) => {
  const { user } = await checkout({ a: '' }, writing(content));
  await user.ok(['task', 'agent', 'Write.', ...flags]);
  await user.run(['run', 'undo', 'last']);
  const { stdout: input } = await user.ok(DIFF, { env });
  await execa('git', ['apply'], { cwd: user.project, env: user.env, extendEnv: false, input });
  expect(user.read('new')).toBe(content);
});

test.each(['##[error]x\n', 'a\r::error::x\n', '\x1b[2J\n'])(
  'in CI, a patch with %j goes to a file but not down a pipe',
  async (content) => {
    const { user, isolated } = await checkout({ a: '' }, writing(content));
    await isolated('Write.');
    const env = { CI: 'true' };
    expect(await user.run(DIFF, { env })).toMatchObject({
      exitCode: 2,
      stdout: '',
      stderr: expect.stringContaining('Redirect it to a file'),
    });
    await execa('sh', ['-c', '"$@" > patch', 'sh', process.execPath, ERRAND, ...DIFF], {
      cwd: user.project,
      env: { ...user.env, ...env },
    });
    expect(user.read('patch')).toContain(`+${content}`);
  },
);

test.skipIf(!hasTerminal)('a terminal is shown them escaped', async () => {
  const { user, isolated } = await checkout({ a: '' }, writing('\x1b]0;title\x07\n'));
  await isolated('Write.');
  await onTerminal(user, DIFF).sees('+\\u001b]0;title\\u0007');
});

test('a patch that had a key taken out says so', async () => {
  const key = 'sk-0123456789abcdefghij';
  const { user, server, isolated } = await checkout({ a: `${key}\n` });
  user.env.MY_KEY = key;
  user.agentOn(server.url, { 'auth-key-env': 'MY_KEY' });
  await isolated('cp a b; echo more >> a', '--no-merge');
  const { stdout, stderr } = await user.ok(DIFF);
  expect(stdout).not.toContain(key);
  expect(stderr).toContain('a key may have been taken out');
});

test('undo refuses an isolated run, whose patch takes it back', async () => {
  const { user, files, plan } = await checkout({ a: '1\n' });
  await plan({ isolated: true, chain: [{ task: 'echo 2 >> a' }, { task: 'echo 3 >> a; echo b > b' }] });
  expect(await user.run(['run', 'undo', 'last'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('git apply -R'),
  });
  const { stdout: input } = await user.ok(DIFF);
  await execa('git', ['apply', '-R'], { cwd: user.project, env: user.env, extendEnv: false, input });
  expect(files()).toEqual({ a: '1\n' });
});
