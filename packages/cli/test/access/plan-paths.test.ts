import { expect, test } from 'vitest';
import { calls, chatServer } from '../harness/chat-server.ts';
import { newUser } from '../harness/user.ts';
import { commitAll, git } from '../sandbox/shell.ts';
import { containing } from '../tools/use-tools.ts';

async function runPlan(options, args, list = []) {
  const user = newUser();
  for (const folder of ['test', 'src', 'hooks', '.errand', 'private']) user.write(`${folder}/a.txt`, 'text');
  user.write('plan.json', { agent: 'agent', task: 'Work.', ...options });
  commitAll(user.project);
  git(user.project, 'config', 'core.hooksPath', 'hooks');
  const env = { GOOGLE_APPLICATION_CREDENTIALS: user.write('creds.json', 'a credential') };
  const server = await chatServer(...list.map((call) => calls(call)), 'Done.');
  user.agentOn(server.url);
  return { ...(await user.run(['task', '--plan', 'plan.json', ...args], { env })), server };
}

test.each([
  [{ input: ['creds.json'] }, 'hidden'],
  [{ input: ['private/a.txt'] }, 'forbids it'],
  [{ cwd: '.errand' }, 'protected'],
  [{ cwd: 'hooks' }, 'protected'],
])("a checkout's plan can't name %j", async (options, reason) => {
  const { exitCode, stderr, server } = await runPlan(options, ['--deny', 'read(private/**)']);
  expect([exitCode, stderr, server.requests]).toEqual([2, expect.stringContaining(reason), []]);
});

test.each([
  ['test', ['--deny', 'write(test/**)'], 'a.txt', 'forbids it'],
  ['src', ['--permissions', 'read-only', '--allow', 'write(docs/**)'], 'docs/a.txt', 'read-only'],
  ['src', ['--tools', 'write(src/**)'], 'b.txt', 'Wrote'],
])("a plan's cwd of %s doesn't shift %j", async (cwd, args, path, result) => {
  const { server } = await runPlan({ cwd, input: ['src/a.txt'] }, args, [['write', { path, content: 'new' }]]);
  expect(server.toolResults()).toEqual(containing(result));
});

test("a checkout's plan gets no network tool by choosing a subagent that has one, until it is trusted", async () => {
  const user = newUser();
  const server = await chatServer('Done.');
  user.profile('p', server.url);
  user.subagent('agent', 'p', { tools: ['read', 'fetch_url'] });
  user.write('plan.json', { agent: 'agent', task: 'Work.' });
  expect((await user.ok(['task', '--plan', 'plan.json'])).stderr).toContain("doesn't get fetch_url");
  expect(server.offeredTools()).not.toContain('fetch_url');
  await user.ok(['trust', 'plan.json', '--yes']);
  await user.ok(['task', '--plan', 'plan.json']);
  expect(server.offeredTools()).toContain('fetch_url');
});
