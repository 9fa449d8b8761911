import { expect, onTestFinished, test } from 'vitest';
import { byTask, calls, chatServer, held, silence } from '../harness/chat-server.ts';
import { hasTerminal, onTerminal } from '../harness/terminal.ts';
import { newUser } from '../harness/user.ts';

const SOON = { timeout: 20_000 };

async function ready(answer) {
  const user = newUser();
  const server = await chatServer(byTask(answer));
  user.agentOn(server.url);
  onTestFinished(() => user.run(['run', 'stop', 'last']));
  const start = async (...args) => (await user.ok(['task', ...args, '--background'])).stdout.trim();
  return {
    user,
    server,
    start,
    status: () => user.json(['run', 'status', 'last']),
    asked: (count) => expect.poll(() => server.requests, SOON).toHaveLength(count),
  };
}

test('the id comes at once; wait gives the result and the code; a message reaches the next turn', async () => {
  const first = held();
  const { user, start, status, asked } = await ready((_task, messages) =>
    messages.length === 2 ? first.reply : calls(['give_up', { reason: messages.at(-1).content }]),
  );
  const id = await start('agent', 'go');
  expect(await status()).toMatchObject({ runId: id, status: 'running' });
  await asked(1);
  expect((await user.run(['run', 'wait', id, '--timeout', '0.1'])).exitCode).toBe(3);
  await user.ok(['run', 'send', id.slice(0, -1), 'Stop there.']);
  const [waiting, following] = [user.run(['run', 'wait', id]), user.ok(['run', 'log', id, '--follow', '--json'])];
  first.release('An answer, given before the message was seen.');
  expect(await waiting).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('gave up: Stop there.') });
  expect((await following).stdout).toBe((await user.ok(['run', 'log', id, '--json'])).stdout);
  expect(await user.run(['run', 'send', id, 'late'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('/run resume'),
  });
});

test('a fault in the task is exit 2 in the caller', async () => {
  const { user } = await ready(() => 'ok');
  expect(await user.run(['task', 'nobody', 'go', '--background'])).toMatchObject({ exitCode: 2, stdout: '' });
});

test.skipIf(!hasTerminal)('it outlives its terminal', async () => {
  const answer = held();
  const { user } = await ready(() => answer.reply);
  expect(await onTerminal(user, ['task', 'agent', 'go', '--background']).exitCode()).toBe(0);
  answer.release('Done.');
  expect((await user.ok(['run', 'wait', 'last'])).stdout).toBe('Done.\n');
});

test('one step can be stopped, then the run; a quiet step shows as stalled; it resumes in the background', async () => {
  let reply = silence;
  const { user, start, status, asked } = await ready(() => reply);
  await user.ok(['set', 'stalledAfterSeconds', '0.2']);
  user.write('plan.json', { agent: 'agent', tasks: [{ task: 'a' }, { task: 'b' }, { task: 'c' }] });
  await start('--plan', 'plan.json', '--concurrency', '1');
  await asked(1);
  await user.ok(['run', 'stop', 'last', '--step', '1']);
  await asked(2);
  await expect.poll(async () => (await user.ok(['run', 'list'])).stdout, SOON).toContain('stalled');
  expect((await user.json(['run', 'stop', 'last'])).steps.map((step) => step.status)).toEqual([
    'interrupted',
    'interrupted',
    'queued',
  ]);
  expect((await user.run(['run', 'wait', 'last'])).exitCode).toBe(143);
  reply = 'Done.';
  await user.ok(['run', 'resume', 'last', '--background']);
  await user.ok(['run', 'wait', 'last']);
  expect((await status()).status).toBe('succeeded');
});

test('in ask mode a request is parked, and answered from another process', async () => {
  const writes = calls(['write', { path: 'yes', content: '' }], ['write', { path: 'no', content: '' }]);
  const { user, server, start, status } = await ready((_task, messages) => (messages.length === 2 ? writes : 'Done.'));
  await start('agent', 'go', '--permissions', 'ask');
  const waitsFor = (description) =>
    expect.poll(async () => (await status()).steps[0].approvals, SOON).toMatchObject([{ description }]);
  await waitsFor('write yes');
  await user.ok(['run', 'approve', 'last']);
  await waitsFor('write no');
  expect((await user.run(['run', 'deny', 'last', 'other'])).exitCode).toBe(2);
  await user.ok(['run', 'deny', 'last', '--reason', 'Not that one.']);
  expect((await user.json(['run', 'wait', 'last'])).steps[0]).toMatchObject({
    changedFiles: ['yes'],
    denials: [{ tool: 'write' }],
    approvals: [],
  });
  expect(server.toolResults()[1]).toContain('Not that one.');
});

test('prune removes old runs after asking, but none that is archived or running', async () => {
  const { user, start } = await ready((task) => (task === 'slow' ? silence : 'Done.'));
  const [old, kept] = [(await user.task()).record.runId, (await user.task()).record.runId];
  const live = await start('agent', 'slow');
  await user.ok(['run', 'archive', kept]);
  expect((await user.json(['run', 'prune'])).removed).toEqual([]);
  expect((await user.run(['run', 'prune', '--older-than', '0'])).exitCode).toBe(2);
  expect((await user.json(['run', 'prune', '--older-than', '0', '--yes'])).removed).toEqual([old]);
  const ids = async (...args) => (await user.json(['run', 'list', ...args])).map(({ runId }) => runId);
  expect([await ids(), await ids('--archived')]).toEqual([[live], [kept]]);
});
