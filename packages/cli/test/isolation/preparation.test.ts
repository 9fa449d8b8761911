import { spawnSync } from 'node:child_process';
import { accessSync, constants, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { bash, checkout, turnOf } from './checkout.ts';

const settle = (user, taskIsolation) => user.write(join(user.store, 'settings.json'), { taskIsolation });

function canMount() {
  try {
    accessSync('/dev/fuse', constants.W_OK);
    return spawnSync('fuse-overlayfs', ['--version']).status === 0;
  } catch {
    return false;
  }
}

describe('taskIsolation.setup', () => {
  test('prepares the copy, and what it changes is not merged', async () => {
    const { user, files, server, isolated } = await checkout({ lock: 'old' });
    settle(user, { setup: `echo built > tool; echo new > lock; touch ${user.project}/escaped; true` });
    await isolated('cp tool result');
    expect(files()).toEqual({ lock: 'old', result: 'built\n' });
    expect(server.requests[0].raw).toContain('succeeded');
  });

  test.each([
    [{ setup: 'echo "no luck" | rev; exit 3' }, /exit code 3.*kcul on/],
    [{ setup: 'sleep 60', setupTimeout: 0.2 }, /didn't end within 0.2 s/],
  ])('that fails is reported to the agent: %j', async (said, told) => {
    const { user, server, isolated } = await checkout({ a: '' });
    settle(user, said);
    const { exitCode, stderr } = await isolated('true');
    expect([exitCode, stderr]).toEqual([0, expect.stringContaining('set-up command')]);
    expect(server.requests[0].raw).toMatch(told);
  });

  test("of a project runs only once it is trusted, also for an agent that can't write", async () => {
    const { user, isolated } = await checkout({
      '.errand/settings.json': '{"taskIsolation": {"setup": "touch built"}}',
    });
    const before = await isolated('ls');
    expect(before.stderr).toMatch(/after \/trust: taskIsolation/);
    expect(before.step.output).not.toContain('built');
    await user.ok(['trust', '--yes']);
    expect((await isolated('ls', '--permissions', 'read-only')).step.output).toContain('built');
  });
});

describe('fuse-overlay', () => {
  async function withPackages(answer) {
    const made = await checkout({ '.gitignore': 'node_modules/\n*.local\n.env' }, answer);
    for (let at = 0; at < 150; at++) made.user.write(`node_modules/p${at}`, `package ${at}\n`);
    for (const path of ['a.local', '.env', 'node_modules/.env']) made.user.write(path, path.replace(/.*env/, 'hush'));
    settle(made.user, { mode: 'fuse-overlay' });
    return made;
  }

  test.skipIf(!canMount())(
    'lends ignored files but no secrets, keeps changes to them private, and unmounts',
    async () => {
      const steps = [
        bash('echo changed >> node_modules/p1'),
        bash('cat node_modules/{p1,.env} a.local .env > seen'),
        'done',
      ];
      const { user, files, copies, isolated } = await withPackages((_, messages) => steps[turnOf(messages) - 1]);
      const before = files();
      expect((await isolated('Go.', '--max-turns', '1')).exitCode).toBe(3);
      expect(readFileSync('/proc/mounts', 'utf8')).not.toContain(user.root);
      await user.ok(['run', 'resume', 'last', '--max-turns', '5']);
      expect([files(), copies()]).toEqual([{ ...before, seen: 'package 1\nchanged\na.local' }, []]);
      expect(readFileSync('/proc/mounts', 'utf8')).not.toContain(user.root);
    },
  );

  test('falls back to a worktree where it fails to mount, and says so', async () => {
    const { user, files, isolated } = await withPackages(undefined);
    spawnSync('chmod', ['+x', user.write('../bin/fuse-overlayfs', '#!/bin/sh\necho no device >&2; exit 1')]);
    user.env.PATH = `${user.root}/bin:${user.env.PATH}`;
    const { stderr } = await isolated('echo done > a');
    expect(stderr).toContain('plain worktree');
    expect(files().a).toBe('done\n');
  });
});
