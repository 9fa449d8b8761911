import { chmodSync, cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { execa } from 'execa';
import { expect, test, vi } from 'vitest';
import { calls, chatServer } from '../harness/chat-server.ts';
import { ERRAND, newUser } from '../harness/user.ts';
import { containing } from '../tools/use-tools.ts';
import { commitAll, sandboxTest, useShell } from './shell.ts';

const NOBODY = 65534;
const eventually = (check) => vi.waitFor(check, { timeout: 10_000 });

/** A command whose descendants ignore TERM, leave the session and hold the output open. */
function stubborn(user) {
  const name = `${basename(user.root)}-sleeper`;
  const isSleeper = (pid) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, 'utf8').startsWith(name);
    } catch {
      return false;
    }
  };
  return {
    command: `setsid bash -c 'trap "" TERM HUP; touch up; exec -a ${name} sleep 60' & until [ -e up ]; do sleep 0.01; done`,
    survivors: () => readdirSync('/proc').filter(isSleeper),
  };
}

for (const flags of [[], ['--no-sandbox']]) {
  const where = flags.length > 0 ? 'without the sandbox' : 'in the sandbox';

  sandboxTest(`no descendant survives a command or its timeout, ${where}`, async () => {
    const user = newUser();
    const { command, survivors } = stubborn(user);
    // Without the sandbox, descendants are known by this folder's name.
    user.env.TMPDIR = dirname(user.write('../données/file', ''));
    const slow = `rm up; ${command}; trap 'echo asked' TERM; while :; do sleep 9 & wait $!; done`;
    const { results } = await useShell(
      user,
      [`${command}; cat; echo done`, ['bash', { command: slow, timeout: 3 }]],
      flags,
    );
    expect(results).toEqual(['done', expect.stringMatching(/asked\n.*Ended after 3 s/s)]);
    expect(survivors()).toEqual([]);
  });

  for (const signal of flags.length > 0 ? ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGKILL'] : ['SIGHUP', 'SIGKILL']) {
    sandboxTest(`no descendant or temp folder survives ${signal}, ${where}`, async () => {
      const user = newUser();
      const { command, survivors } = stubborn(user);
      const server = await chatServer(
        calls(['bash', { command: `echo $TMPDIR > temp; mkdir .errand; ${command}; wait` }]),
      );
      user.agentOn(server.url);
      const running = user.run(['task', 'agent', 'Go.', ...flags]);
      await eventually(() => expect(survivors()).toHaveLength(1));
      running.kill(signal);
      await running;
      await eventually(() => expect([survivors(), existsSync(user.read('temp').trim())]).toEqual([[], false]));
      expect(existsSync(join(user.project, '.errand'))).toBe(flags.length > 0);
    });
  }

  sandboxTest(`a command gets only the variables that are allowed, ${where}`, async () => {
    const env = { OPENAI_API_KEY: 'sesame', MY_SETTING: 'sesame', PASSED: 'yes' };
    const list = ['env', 'echo ${MY_SETTING:?}', 'echo a; echo b > /dev/stderr; echo c; exit 3'];
    const { results } = await useShell(newUser(), list, [...flags, '--env', 'PASSED'], { env });
    expect(results).toEqual([...containing('PASSED=yes', '--env MY_SETTING'), 'a\nb\nc\n[Exit code 3.]']);
    expect(results.join()).not.toContain('sesame');
  });
}

sandboxTest('long output keeps its head and tail, and the whole can be read, redacted', async () => {
  const user = newUser();
  const key = 'k3y-0123456789-abcdefghij';
  user.write('key', key);
  const path = '$TMPDIR/errand-output/1.txt';
  const { results } = await useShell(
    user,
    [
      'seq 5000',
      ['read', { path, offset: 2500, limit: 1 }],
      'yes "$(cat key)" | head -n 40000',
      ['grep', { pattern: 'k3y|hij|^4999$', path: '$TMPDIR' }],
      'echo "[redacted by errand]" > key',
    ],
    [],
    { env: { SOME_TOKEN: key } },
  );
  expect(results[0]).toMatch(/^1\n2\n.*\n200\n\[The middle is left out\. All 23893 bytes .*\]\n4401\n.*\n5000$/s);
  expect(results[1]).toMatch(/^2500\n/);
  expect(results[2]).not.toMatch(/k3y|hij/);
  expect(results.slice(3)).toEqual([`${path}:4999:4999`, ...containing('Refused')]);
});

sandboxTest('toolchains in the home folder run, and it can be written to for a while', async () => {
  const user = newUser();
  user.write(join(user.home, 'kit/lib/data'), 'works');
  chmodSync(user.write(join(user.home, 'kit/bin/kit'), '#!/bin/sh\ncat ~/kit/lib/data'), 0o755);
  const env = { PATH: `${user.home}/kit/bin:${user.env.PATH}` };
  const { results } = await useShell(user, ['mkdir ~/.cache && kit'], [], { env });
  expect([results, readdirSync(user.home)]).toEqual([['works'], ['kit']]);
});

sandboxTest('read-only mode gives commands a read-only workspace', async () => {
  const user = newUser();
  const { results } = await useShell(user, ['touch $TMPDIR/a a'], ['--permissions', 'read-only']);
  expect([results, readdirSync(user.project)]).toEqual([containing('--permissions workspace'), []]);
  const refused = await user.run([
    'task',
    'agent',
    'Go.',
    '--permissions',
    'read-only',
    '--no-sandbox',
    '--tools',
    'bash',
  ]);
  expect([refused.exitCode, refused.stderr]).toEqual([2, ...containing('Leave out --no-sandbox')]);
});

test.runIf(process.platform === 'linux')("where the sandbox can't start, no command runs", async () => {
  const user = newUser();
  const script = '#!/bin/sh\necho "bwrap: No permissions to create new namespace" >&2; exit 1';
  chmodSync(user.write(join(user.root, 'bin/bwrap'), script), 0o755);
  const env = { PATH: `${user.root}/bin:${user.env.PATH}` };
  const { server, stderr } = await useShell(user, ['touch a'], [], { env });
  expect(server.offeredTools()).not.toContain('bash');
  expect([stderr, readdirSync(user.project)]).toEqual([...containing('No permissions to create new namespace'), []]);
  expect((await user.run(['task', 'agent', 'Go.', '--check', 'true'], { env })).exitCode).toBe(2);
});

for (const uid of process.getuid?.() === 0 ? [0, NOBODY] : [undefined]) {
  sandboxTest(`an agent runs failing tests, edits and passes --check${uid ? ', without being root' : ''}`, async () => {
    const user = newUser();
    user.write('package.json', { scripts: { test: 'node --test' } });
    user.write('sum.js', 'module.exports = (a, b) => a - b;');
    user.write(
      'sum.test.js',
      "require('node:test')('adds', () => require('assert').equal(require('./sum')(1, 2), 3));",
    );
    commitAll(user.project);
    user.write('conf/.env', 'sesame');
    const server = await chatServer(
      calls(
        ['bash', { command: 'npm test' }],
        ['edit', { path: 'sum.js', old_string: '-', new_string: '+' }],
        ['bash', { command: 'mkdir conf/.git; chmod 100 conf' }],
        ['bash', { command: 'chmod 700 conf; ls -A conf; cat conf/.env' }],
      ),
      'Done.',
    );
    user.agentOn(server.url);
    const copy = join(user.root, 'dist', basename(ERRAND));
    cpSync(dirname(ERRAND), dirname(copy), { recursive: true });
    if (uid) await execa('chown', ['-R', `${uid}:${uid}`, user.root]);
    const args = [copy, 'task', 'agent', 'Fix it.', '--check', 'npm test', '--json'];
    const options = { cwd: user.project, env: user.env, extendEnv: false, stdin: 'ignore', uid, gid: uid };
    const { stdout } = await execa(process.execPath, args, options);
    expect(server.toolResults()).toEqual([
      expect.stringMatching(/fail 1.*Exit code 1\.\]$/s),
      ...containing('Edited', 'conf/.git', '.git.disabled\ncat: conf/.env: Permission denied'),
    ]);
    expect(JSON.parse(stdout).steps[0].changedFiles).toEqual(['sum.js']);
  });
}
