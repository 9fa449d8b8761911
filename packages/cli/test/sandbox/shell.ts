import { spawnSync } from 'node:child_process';
import { test } from 'vitest';
import { useTools } from '../tools/use-tools.ts';

const canStart = spawnSync('bwrap', '--unshare-all --ro-bind / / --proc /proc true'.split(' ')).status === 0;

/** A test that needs bubblewrap. */
export const sandboxTest = (name, body) =>
  test(name, (context) => {
    context.skip(!canStart && process.env.ERRAND_TEST_NO_SKIP !== '1', "bubblewrap can't start here");
    return body();
  });

/** Runs a task whose model runs these commands, or makes these calls, in order. */
export const useShell = (user, list, args = [], options = {}) =>
  useTools(
    user,
    list.map((item) => (typeof item === 'string' ? ['bash', { command: item }] : item)),
    args,
    options,
  );

export function git(cwd, ...args) {
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'protocol.file.allow=always'];
  const { status, stdout, stderr } = spawnSync('git', [...identity, ...args], { cwd, encoding: 'utf8' });
  if (status !== 0) throw new Error(stderr);
  return stdout;
}

export function commitAll(cwd) {
  git(cwd, 'init', '-q');
  git(cwd, 'add', '-A');
  git(cwd, 'commit', '-q', '--allow-empty', '-m', 'Start');
}
