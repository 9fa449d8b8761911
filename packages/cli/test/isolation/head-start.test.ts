import { execFileSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { httpError } from '../harness/chat-server.ts';
import { checkout, obedient } from './checkout.ts';

const GIT = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim();

/** A project whose copies get their files only once the model has been asked, and then only if `status` is 0. */
async function slowToCopy(answer = obedient) {
  let status = '0';
  const made = await checkout({ a: 'old\n', 'sub/b': '' }, (task, messages) => {
    made.user.write('../asked', status);
    return answer(task, messages);
  });
  const { user } = made;
  const asked = join(user.root, 'asked');
  const wait = `until [ -s ${asked} ]; do sleep 0.01; done; [ $(cat ${asked}) = 0 ] || { echo broken >&2; exit 1; }`;
  chmodSync(user.write('../bin/git', `#!/bin/sh\ncase "$*" in *--reset*) ${wait};; esac\nexec ${GIT} "$@"`), 0o755);
  user.env.PATH = `${user.root}/bin:${user.env.PATH}`;
  return {
    ...made,
    breakCopying() {
      status = '1';
    },
    holdCopying() {
      status = '';
      user.write('../asked', status);
    },
    mendCopying() {
      status = '0';
      user.write('../asked', status);
    },
  };
}

test.each(['worktree', 'fuse-overlay'])(
  'in the mode %s, the model is asked before the copy has its files, and the tools wait for them',
  async (mode) => {
    const { user, server, files, isolated } = await slowToCopy();
    user.write(join(user.store, 'settings.json'), { taskIsolation: { mode } });
    const { exitCode, stderr } = await isolated('cat ../a > b', '--cwd', 'sub');
    expect(exitCode, stderr).toBe(0);
    expect(files()).toEqual({ a: 'old\n', 'sub/b': 'old\n' });
    const [first, second] = server.requests.map(({ body }) => body.tools);
    expect(first).toEqual(second);
  },
);

test('a check waits for the copy, and runs in it, when the agent has called no tool', async () => {
  const { files, isolated } = await slowToCopy(() => 'Nothing to do.');
  const { exitCode, stderr, step } = await isolated('Look.', '--check', 'cat a > checked');
  expect([exitCode, step.changedFiles, files().checked], stderr).toEqual([0, ['checked'], 'old\n']);
});

test.each([
  ['a call', obedient, 2, 'new\n'],
  ['an answer', () => 'Nothing to do.', 1, 'old\n'],
])('a copy that fails after %s fails the step, and a resume keeps that reply', async (_, answer, requests, after) => {
  const { user, server, files, copies, isolated, breakCopying, mendCopying } = await slowToCopy(answer);
  breakCopying();
  const { exitCode, step } = await isolated('echo new > a');
  expect([exitCode, step.failure.message]).toEqual([
    1,
    expect.stringMatching(/^Isolation failed: git read-tree .*broken/),
  ]);
  expect([server.requests.length, files().a, copies()]).toEqual([1, 'old\n', []]);
  mendCopying();
  await user.ok(['run', 'resume', 'last']);
  expect([server.requests.length, files().a]).toEqual([requests, after]);
  expect(server.requests.at(-1).raw.match(/private copy/g)).toHaveLength(1);
});

test("a signal doesn't wait for the copy, and the work from before a follow-up can still be applied", async () => {
  const { user, server, files, copies, isolated, holdCopying } = await slowToCopy();
  await isolated('echo new > a', '--no-merge');
  holdCopying();
  const followUp = user.run(['run', 'resume', 'last', 'Go on.']);
  await expect.poll(() => server.requests.length, { timeout: 60_000 }).toBe(3);
  followUp.kill('SIGINT');
  expect([(await followUp).exitCode, copies()]).toEqual([130, []]);
  await user.ok(['run', 'apply', 'last']);
  expect(files().a).toBe('new\n');
});

test("a first request that fails for good doesn't wait for the copy, and the step can be resumed", async () => {
  let answer = () => httpError(400);
  const { user, files, copies, isolated, holdCopying, mendCopying } = await slowToCopy((...asked) => answer(...asked));
  holdCopying();
  const { step } = await isolated('echo new > a');
  expect([step.failure.message, copies()]).toEqual([expect.stringContaining('No.'), []]);
  answer = obedient;
  mendCopying();
  await user.ok(['run', 'resume', 'last']);
  expect(files().a).toBe('new\n');
});
