import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { byTask, calls, chatServer, silence } from '../harness/chat-server.ts';
import { newUser } from '../harness/user.ts';
import { newHost } from './host.ts';

const write = (path) => calls(['write', { path, content: 'x' }]);

async function userOn(...replies) {
  const [user, model] = [newUser(), await chatServer(...replies)];
  user.agentOn(model.url);
  return { user, model, has: (path) => existsSync(join(user.project, path)) };
}

test('in ask mode, wait surfaces each request once, and the agent goes on whatever the answer', async () => {
  const { user, model, has } = await userOn(write('yes.txt'), write('no.txt'), 'Done.');
  const host = await newHost(user, ['--permissions', 'ask']);
  const agent_id = await host.launch();
  const pending_permissions = [{ request_id: expect.any(String), description: expect.stringContaining('yes.txt') }];
  const asking = { id: agent_id, status: 'permission_requested', pending_permissions };
  expect(await host.call('wait')).toMatchObject({ finished: [], permission_requested: [asking] });
  expect(await host.call('wait', { timeout_seconds: 0.05 })).toMatchObject({
    running: [{ pending_permission_count: 1 }],
  });
  expect(await host.call('poll_agent', { agent_id })).toMatchObject(asking);
  expect(await host.refusal('send_message', { agent_id, message: 'Hi.' })).toContain('respond_permission');
  expect(await host.refusal('respond_permission', { agent_id, decision: 'allow', request_id: 'x' })).toContain(
    'Name one',
  );
  await host.call('respond_permission', { agent_id, decision: 'allow' });
  const [{ request_id }] = (await host.call('wait')).permission_requested[0].pending_permissions;
  await host.call('respond_permission', { agent_id, request_id, decision: 'deny', reason: 'Not that one' });
  expect((await host.next()).status).toBe('finished');
  expect([has('yes.txt'), has('no.txt')]).toEqual([true, false]);
  expect(model.toolResults()[1]).toContain('Not that one');
});

test('a resumed agent has the ceiling of the server that resumes it', async () => {
  const { user, has } = await userOn(write('first.txt'), 'Done.', write('second.txt'), 'Done.');
  const wide = await newHost(user, ['--permissions', 'full', '--allow', 'write(*.txt)']);
  const { id: agent_id } = await wide.run();
  await wide.client.close();
  const narrow = await newHost(user, ['--permissions', 'read-only']);
  await narrow.call('send_message', { agent_id, message: 'Again.' });
  expect((await narrow.next()).status).toBe('finished');
  expect([has('first.txt'), has('second.txt')]).toEqual([true, false]);
});

test("a server touches neither the user's own runs nor another folder's agents", async () => {
  const { user } = await userOn('Done.');
  const { runId } = (await user.task()).record;
  const { id } = await (await newHost(user, [], user.home)).run();
  const host = await newHost(user);
  expect(await host.call('list_agents')).toEqual({ agents: [] });
  for (const agent_id of [runId, id, 'last', '..', '']) {
    expect(await host.refusal('poll_agent', { agent_id })).toContain('has no agent');
    expect(await host.refusal('send_message', { agent_id, message: 'Hi.' })).toContain('has no agent');
  }
});

test('cwd must lie under a root and outside protected folders, and shifts no rule', async () => {
  const { user, model, has } = await userOn(calls(['read', { path: 'plan.txt' }]), write('docs/a.txt'), 'Done.');
  user.write('private/plan.txt', 'The plan.');
  user.write('.git/hooks/none', '');
  symlinkSync(user.home, join(user.project, 'link'));
  const rules = ['--permissions', 'read-only', '--deny', 'read(private/*.txt)', '--allow', 'write(docs/**)'];
  const host = await newHost(user, ['--root', user.project, ...rules], user.root);
  for (const cwd of ['..', 'link', user.home])
    expect(await host.refusedLaunch({ cwd })).toContain('outside this server');
  expect(await host.refusedLaunch({ cwd: 'nowhere' })).toContain('not a folder');
  expect(await host.refusedLaunch({ cwd: '.git/hooks' })).toContain('it is protected');
  expect((await host.run({ cwd: 'private' })).status).toBe('finished');
  expect(model.requests.at(-1).raw).not.toContain('The plan.');
  expect(has('private/docs/a.txt')).toBe(false);
  expect(await user.run(['mcp', '--root', 'nowhere'])).toMatchObject({ exitCode: 2, stdout: '' });
});

test("an isolated agent's work is merged", async () => {
  const { user, has } = await userOn(write('new.txt'), 'Done.');
  user.write('old.txt', 'x');
  const git = execa({ cwd: user.project, env: user.env });
  await git`git init`;
  await git`git add .`;
  await git`git -c user.name=test -c user.email=test@example.com commit -m first`;
  const end = await (await newHost(user)).run({ isolated: true });
  expect(end).toMatchObject({ status: 'finished', merge: { status: 'merged' } });
  expect(has('new.txt')).toBe(true);
});

test("the server's limits lower a subagent's, and never raise them", async () => {
  const usage = { prompt_tokens: 50_000, completion_tokens: 5 };
  const { user } = await userOn(
    byTask((task, messages) => (task === 'Hang.' ? silence : messages.length > 2 ? 'Done.' : { ...write('a'), usage })),
  );
  user.subagent('thrifty', 'p', { maxTokens: 20_000 });
  user.subagent('lavish', 'p', { maxTokens: 900_000 });
  user.subagent('quick', 'p', { timeoutSeconds: 1 });
  const host = await newHost(user, ['--max-tokens', '500000', '--timeout', '900']);
  const limitOf = async ({ id }) => (await user.json(['run', 'status', id])).steps[0].maxTokens;
  expect(await limitOf(await host.run({ subagent: 'lavish' }))).toEqual({ value: 500_000, source: 'task' });
  expect(await host.run({ subagent: 'quick', prompt: 'Hang.' })).toMatchObject({ status: 'errored', exit_code: 3 });
  const end = await host.run({ subagent: 'thrifty' });
  expect(end).toMatchObject({ status: 'errored', exit_code: 3, error: expect.stringContaining('20000') });
  await host.call('send_message', { agent_id: end.id, message: 'Go on.' });
  expect(await host.next()).toMatchObject({ status: 'errored', exit_code: 3 });
  // The user's own word does raise it.
  await user.ok(['run', 'resume', end.id, '--max-tokens', '400000']);
});

test('a bad flag stops the server at its start, and a bad message costs one line on stderr', async () => {
  const user = newUser();
  expect(await user.run(['mcp', '--env', 'A=b'])).toMatchObject({ exitCode: 2, stdout: '' });
  expect(await user.run(['mcp'], { input: '{"a":1}\n' })).toMatchObject({
    exitCode: 0,
    stdout: '',
    stderr: "errand: A message that isn't JSON-RPC was ignored.\n",
  });
});
