import { existsSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { calls, chatServer, httpError } from '../harness/chat-server.ts';
import { newUser } from '../harness/user.ts';

async function ready(...replies) {
  const user = newUser();
  const server = await chatServer(...replies);
  user.agentOn(server.url);
  return { user, server };
}

test('a project that has moved is neither resumed nor undone at its old path, and a link there is followed', async () => {
  const { user, server } = await ready(
    calls(['delete', { path: 'old' }], ['write', { path: 'new', content: '' }]),
    'Ok.',
  );
  user.write('old', '');
  await user.task(['--max-turns', '1']);
  const cwd = join(user.root, 'moved');
  renameSync(user.project, cwd);

  const resumed = await user.run(['run', 'resume', 'last'], { cwd });
  expect([resumed.exitCode, server.requests.length]).toEqual([2, 1]);
  expect(resumed.stderr).toContain(`worked in ${user.project}, which is gone`);
  const undone = await user.run(['run', 'undo', 'last', '--json'], { cwd });
  expect([undone.exitCode, JSON.parse(undone.stdout).left.length, existsSync(user.project)]).toEqual([5, 2, false]);
  expect((await user.ok(['run', 'diff', 'last'], { cwd })).stdout).toMatch(/^Paths are from .*, which is gone\ndiff/);

  symlinkSync(cwd, user.project);
  expect((await user.json(['run', 'resume', 'last'], { cwd })).steps[0].cwd).toBe(cwd);
});

test('a fork is resumed after the run that it came from has been removed', async () => {
  const { user, server } = await ready('First.', httpError(400), 'Second.');
  const { runId } = (await user.task()).record;
  await user.task(['--fork', runId]);
  rmSync(join(user.store, 'runs', runId), { recursive: true });
  expect((await user.ok(['run', 'resume', 'last'])).stdout).toBe('Second.\n');
  expect(server.requests[2].body.messages).toEqual(server.requests[1].body.messages);
});

test('a fork is resumed after more steps of the run that it came from have spoken', async () => {
  const { user } = await ready('One.', httpError(400), httpError(400), 'Done.');
  const input = JSON.stringify({ agent: 'agent', chain: [{ task: 'a' }, { task: 'b' }] });
  const { runId } = JSON.parse((await user.run(['task', '--plan', '-', '--json'], { input })).stdout);
  await user.task(['--fork', runId]);
  await user.ok(['run', 'resume', runId]);
  await user.ok(['run', 'resume', 'last']);
});

test('a follow-up is answered though a step that it needed has failed since; a dry run lists what is left', async () => {
  const { user } = await ready('One.', 'Two.', httpError(400), 'Three.');
  const chain = [{ task: 'a', timeout: 60 }, { task: 'b' }];
  await user.ok(['task', '--plan', '-'], { input: JSON.stringify({ agent: 'agent', chain }) });
  await user.run(['run', 'resume', 'last', 'More.', '--step', '1']);
  expect((await user.run(['run', 'resume', 'last', 'More.', '--step', '2'])).stdout).toBe('Three.\n');
  expect((await user.json(['run', 'resume', 'last', '--dry-run'])).steps).toMatchObject([{ id: '1', timeout: 60 }]);
  expect((await user.run(['run', 'stop', 'last', '--step', '3'])).exitCode).toBe(2);
});
