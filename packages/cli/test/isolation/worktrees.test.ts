import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { silence } from '../harness/chat-server.ts';
import { checkout, obedient, turnOf } from './checkout.ts';

const hanging = (task, messages) => (turnOf(messages) === 1 ? obedient(task, messages) : silence);

describe('unmerged work', () => {
  test('outlasts /run prune and git gc, and /worktrees asks before dropping it', async () => {
    const { user, git, isolated } = await checkout({ a: '' });
    const merged = (await isolated('touch b')).record.runId;
    const kept = (await isolated('echo work > c', '--no-merge')).record.runId;
    const prune = () => user.json(['run', 'prune', '--older-than', '0', '--yes']);
    expect(await prune()).toEqual({ removed: [merged], keptForWork: [kept] });
    git('gc', '-q', '--prune=now');
    expect((await user.ok(['run', 'diff', kept])).stdout).toContain('+work');
    expect(await user.json(['worktrees', '--list'])).toMatchObject([{ id: `${kept}/1`, isUnmerged: true }]);

    expect((await user.run(['worktrees', '--prune-all'])).exitCode).toBe(2);
    expect(await user.json(['worktrees', '--prune', `${kept}/1`, '--yes'])).toMatchObject({ removed: [`${kept}/1`] });
    expect((await user.run(['run', 'apply', kept])).stderr).toContain('pruned');
    expect([git('for-each-ref', 'refs/errand'), (await prune()).removed]).toEqual(['', [kept]]);
  });

  test.each(['SIGINT', 'SIGKILL'])('is left alone while live, and is there after %s', async (signal) => {
    const { user, server, files } = await checkout({ a: '' }, hanging);
    const running = user.run(['task', 'agent', 'echo work > b', '--isolated']);
    await vi.waitUntil(() => server.requests.length === 2, 30_000);
    const { removed, live } = await user.json(['worktrees', '--prune-all', '--yes']);
    expect([removed, live.length]).toEqual([[], 1]);
    running.kill(signal);
    await running;

    const [{ path, isUnmerged }] = await user.json(['worktrees']);
    expect([isUnmerged, existsSync(join(path, 'b')), files()]).toEqual([true, true, { a: '' }]);
    expect((await user.ok(['run', 'diff', 'last'])).stdout).toContain('+work');
    await user.ok(['worktrees', '--prune-all', '--yes']);
    expect(existsSync(path)).toBe(false);
  });

  test("keeps its copy, whose path is printed, when it can't be saved", async () => {
    const { user, isolated } = await checkout({ a: '' });
    const { exitCode, stderr } = await isolated(
      'echo work > b; echo junk > .git/refs/heads/x; git add b; git commit -qm b; rm -rf .git/objects/$(git rev-parse HEAD:b | cut -c1-2)',
    );
    const [{ path }] = await user.json(['worktrees']);
    expect([exitCode, stderr, user.read(join(path, 'b'))]).toEqual([1, expect.stringContaining(path), 'work\n']);
  });
});
