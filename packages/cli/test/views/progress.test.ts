import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, onTestFinished, test } from 'vitest';
import { byTask, calls, chatServer, held, httpError } from '../harness/chat-server.ts';
import { ERRAND, newUser } from '../harness/user.ts';
import { delegate } from '../team/team.ts';
import { needed } from './programs.ts';

const lookThenAnswer = byTask((_task, messages) => (messages.length > 2 ? 'Done.' : calls(['ls', {}])));
const never = new Promise(() => {});

describe('off a terminal', () => {
  test('each line of a plan names its step', async () => {
    const user = newUser();
    user.agentOn((await chatServer(httpError(503), lookThenAnswer)).url);
    user.write('plan.json', { agent: 'agent', chain: [{ task: 'a' }, { task: 'b' }] });
    const { stderr } = await user.ok(['task', '--plan', 'plan.json']);
    expect(stderr.split('\n').slice(1, -2)).toEqual([
      expect.stringMatching(/^\[1 agent\] .*Trying again/),
      '[1 agent] turn 1: ls',
      '[1 agent] succeeded: 2 turns, 20 tokens in, 10 out',
      '[2 agent] turn 1: ls',
      '[2 agent] succeeded: 2 turns, 20 tokens in, 10 out',
    ]);
    expect((await user.ok(['task', '--plan', 'plan.json', '--quiet'])).stderr).toBe('');
  });

  test('a batch has one line for each item', async () => {
    const user = newUser();
    user.agentOn((await chatServer(lookThenAnswer)).url);
    const { stderr } = await user.ok(['task', 'agent', '{item}', '--each', '-', '--concurrency', '1'], {
      input: 'one\ntwo\x1b[2J\n',
    });
    expect(stderr.split('\n').slice(1, -2)).toEqual([
      '1/2 [1 one] succeeded: 2 turns, 20 tokens in, 10 out',
      '2/2 [2 two\\u001b[2J] succeeded: 2 turns, 20 tokens in, 10 out',
    ]);
  });
});

const TMUX = needed('tmux');

/** Runs errand in a window of its own tmux server, whose screen can be read as a person would see it. */
async function inWindow(user, args, columns, rows) {
  const env = { ...user.env, LC_ALL: 'C.UTF-8' };
  const tmux = (...words) =>
    execa(TMUX.path, ['-u', '-S', join(user.root, 'tmux'), ...words], { cwd: user.project, env, extendEnv: false });
  const command = [
    'sh',
    '-c',
    'trap : INT; "$@" >out; echo "exit $?"; read _',
    'sh',
    process.execPath,
    ERRAND,
    ...args,
  ];
  await tmux('-f', '/dev/null', 'new-session', '-d', '-x', `${columns}`, '-y', `${rows}`, ...command);
  const group = Number((await tmux('display', '-p', '#{pane_pid}')).stdout);
  expect(group).toBeGreaterThan(1);
  // After a mere hang-up, errand would still be writing its record while the folder is removed.
  onTestFinished(async () => {
    process.kill(-group, 'SIGKILL');
    await tmux('kill-server').catch(() => {});
  });
  const screen = async () => (await tmux('capture-pane', '-p')).stdout.trimEnd();
  async function sees(pattern) {
    let shown = '';
    await expect.poll(async () => (shown = await screen()), { timeout: 20_000 }).toMatch(pattern);
    return shown;
  }
  return { tmux, sees };
}

describe.skipIf(TMUX.isSkipped)('on a terminal', () => {
  test('a plan shows every step, marks a quiet one, and leaves no tree behind when stopped', async () => {
    const user = newUser();
    user.agentOn((await chatServer(byTask((task) => (task === 'quick' ? 'Done.' : never)))).url);
    user.write(join(user.store, 'settings.json'), { stalledAfterSeconds: 1 });
    const steps = [
      { id: 'first', task: 'quick' },
      { id: 'second', task: 'slow', needs: ['first'] },
      { id: 'third', task: 'quick', needs: ['second'] },
    ];
    user.write('plan.json', { agent: 'agent', steps });
    const { tmux, sees } = await inWindow(user, ['task', '--plan', 'plan.json'], 110, 20);
    const shown = await sees(/second +\w+-\w+ +agent +turn 1 +0 tokens .* stalled +waiting for m/);
    expect(shown).toMatch(/✓ first +\w+-\w+ +agent +1 turn +15 tokens .* succeeded\n.*\n· third .* queued\n/);
    expect(shown).toContain('1 running · 1 queued · 1 succeeded · 15 tokens');
    await tmux('send-keys', 'C-c');
    expect(await sees(/exit 130/)).not.toMatch(/✓|1 running/);
    expect((await tmux('display', '-p', '#{cursor_flag}#{wrap_flag}')).stdout).toBe('11');
  });

  test('a delegated step stands under its parent, in the report too', async () => {
    const user = newUser();
    user.agentOn(
      (await chatServer(byTask((task) => (task === 'lead' ? calls(delegate('scout', 'look')) : never)))).url,
    );
    user.subagent('agent', 'p', { subagents: '*' });
    user.subagent('scout', 'p');
    user.write('plan.json', { agent: 'agent', tasks: [{ task: 'lead' }, { task: 'other' }] });
    const { sees } = await inWindow(user, ['task', '--plan', 'plan.json'], 110, 20);
    await sees(/^. 1 .* agent .*\n└ . 1\.1 .* scout .* waiting for m\n. 2 .*\n3 running/m);
    const { stdout } = await user.ok(['run', 'report', 'last', '--format', 'markdown']);
    expect(stdout).toMatch(/`1 · agent`.*\n. `└ 1\.1 · scout` . `░*█+`.*\n. `2 · agent`/);
  });

  test('a large batch of wide text fits the window, also once that has shrunk', async () => {
    const user = newUser();
    user.agentOn((await chatServer(byTask((task) => (Number.parseInt(task, 10) < 5 ? 'Done.' : never)))).url);
    user.write('list', Array.from({ length: 500 }, (_, at) => `${at}\x1b[H${'漢字🙂'.repeat(20)}`).join('\n'));
    const args = ['task', 'agent', '{item}', '--each', 'list', '--concurrency', '12'];
    const { tmux, sees } = await inWindow(user, args, 120, 12);
    const wide = await sees(/12 running \(4 not shown\) · 483 queued · 5 succeeded/);
    expect(wide).toMatch(/░ 5\/500 · about .* left/);
    expect(wide.match(/\\u001b\[H漢字.*…/g)).toHaveLength(8);
    await tmux('resize-window', '-x', '50', '-y', '8');
    const narrow = await sees(/12 running \(8 not shown\)/);
    expect(narrow.match(/漢字.*waiting for m$/gm)).toHaveLength(4);
    expect(narrow.match(/5\/500/g)).toHaveLength(1);
  });

  test('a question has the screen to itself until it is answered', async () => {
    const user = newUser();
    const other = held();
    const write = calls(['write', { path: 'a.txt', content: 'a' }]);
    const answer = (task, messages) => (task === 'other' ? other.reply : messages.length > 2 ? 'Done.' : write);
    user.agentOn((await chatServer(byTask(answer))).url);
    user.write('plan.json', { agent: 'agent', tasks: [{ task: 'write' }, { task: 'other' }] });
    const { tmux, sees } = await inWindow(user, ['task', '--plan', 'plan.json', '--permissions', 'ask'], 100, 20);
    await sees(/Allow agent/);
    other.release('Done.');
    const status = async () => (await user.json(['run', 'status', 'last'])).steps[1].status;
    await expect.poll(status, { timeout: 20_000 }).toBe('succeeded');
    expect(await sees(/Allow agent/)).not.toMatch(/succeeded|running/);
    await tmux('send-keys', 'y', 'Enter');
    await sees(/Yes\n\[2 agent\] succeeded.*\n\[1 agent\] succeeded[\s\S]*exit 0/);
  });
});
