import { appendFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { silence } from '../harness/chat-server.ts';
import { bash, checkout, obedient, turnOf } from './checkout.ts';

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
    expect(await user.json(['worktrees', '--list'])).toMatchObject([{ id: `${kept}/task`, isUnmerged: true }]);

    expect((await user.run(['worktrees', '--prune-all'])).exitCode).toBe(2);
    expect(await user.json(['worktrees', '--prune', `${kept}/task`, '--yes'])).toMatchObject({
      removed: [`${kept}/task`],
    });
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

  test('leaves out the half of a file that a kill left', async () => {
    const { user, server, files } = await checkout({ a: '' }, (task, messages) =>
      turnOf(messages) > 2 ? 'done' : hanging(task, messages),
    );
    const running = user.run(['task', 'agent', 'touch a.20240101; sleep 0.1', '--isolated']);
    await vi.waitUntil(() => server.requests.length === 2, 30_000);
    running.kill('SIGKILL');
    await running;
    const [{ path, runId }] = await user.json(['worktrees']);
    const log = join(user.store, 'runs', runId, 'task.jsonl');
    const last = (type) =>
      JSON.parse(
        user
          .read(log)
          .split('\n')
          .findLast((line) => line.includes(`"type":"${type}"`)),
      );
    const call = { ...last('tool_start').call, id: 'cut', name: 'write', arguments: '{"path":"a","content":"new"}' };
    const at = new Date().toISOString();
    const reply = last('reply');
    const events = [
      { ...reply, at, seq: 100, message: { ...reply.message, content: [call] } },
      { ...last('tool_start'), at, seq: 101, call },
    ];
    appendFileSync(log, events.map((event) => `${JSON.stringify(event)}\n`).join(''));
    user.write(join(path, 'a.651892539'), 'ne');
    await user.ok(['run', 'resume', 'last']);
    expect(files()).toEqual({ a: '', 'a.20240101': '' });
  });

  test("keeps its copy, whose path is printed, when it can't be saved", async () => {
    const { user, isolated } = await checkout({ a: '' });
    const { exitCode, stderr } = await isolated(
      'echo work > b; git add b; git commit -qm b; rm .git/objects/$(git rev-parse HEAD:b | sed "s,..,&/,")',
    );
    const [{ path }] = await user.json(['worktrees']);
    expect([exitCode, stderr, user.read(join(path, 'b'))]).toEqual([1, expect.stringContaining(path), 'work\n']);
  });
});

test('a step that is resumed after its work was pruned is told so, and claims none of it', async () => {
  const { user, server, files, isolated } = await checkout({ a: '' }, (_, messages) =>
    turnOf(messages) > 2 ? 'Done.' : bash(`touch made${turnOf(messages)}`),
  );
  await isolated('Work.', '--max-turns', '1');
  await user.ok(['worktrees', '--prune', 'last', '--yes']);
  const { steps } = await user.json(['run', 'resume', 'last', '--max-turns', '5']);
  expect(server.requests.at(-1).raw).toContain('in the copy before this one are gone');
  expect(steps[0].changedFiles).toEqual(['made2']);
  expect(files()).toEqual({ a: '', made2: '' });
});

test('a step that was killed in a call is told of the pruning after the result of that call', async () => {
  const { user, server } = await checkout({ a: '' });
  const running = user.run(['task', 'agent', 'sleep 60', '--isolated', '--events']);
  for await (const line of running.iterable()) if (JSON.parse(line).type === 'tool_start') running.kill('SIGKILL');
  await user.ok(['worktrees', '--prune', 'last', '--yes']);
  await user.ok(['run', 'resume', 'last']);
  expect(server.requests[1].body.messages.slice(-2)).toMatchObject([
    { role: 'tool' },
    { content: expect.stringContaining('in the copy before this one are gone') },
  ]);
});
