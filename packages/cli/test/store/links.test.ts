import { execFileSync } from 'node:child_process';
import { existsSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { calls, chatServer } from '../harness/chat-server.ts';
import { newUser } from '../harness/user.ts';

const PLAN = 'agent: agent\ntask: Look.\n';

function commit({ project, env }) {
  const git = (...args) => execFileSync('git', args, { cwd: project, env, stdio: 'pipe' });
  git('init');
  git('add', '--all');
  git('-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '-m', 'Add files');
}

function link(folder, name, target) {
  symlinkSync(target, join(folder, name));
  return join(folder, name);
}

test('--project-ref follows links to folders, in the commit and on the way to the checkout', async () => {
  const user = newUser();
  const server = await chatServer('Done.', 'Done.');
  user.agentOn(server.url);
  user.write('config/errand/settings.json', { excludeTools: ['grep'] });
  user.write('shared/agent.json', { systemPrompt: 'Be strict.', tools: ['read', 'grep'] });
  user.write('prompts/team/scout.md', '---\nname: scout\ndescription: Finds.\ntools: Glob, Grep\n---\nFind.\n');
  user.write('tools/claude/agents/README.md', '');
  user.write('plan.yaml', PLAN);
  link(user.project, '.errand', 'config/errand');
  link(user.project, 'config/errand/subagents', '../../shared');
  link(user.project, '.claude', 'tools/claude');
  link(user.project, 'tools/claude/agents/team', '../../../prompts/team');
  link(user.project, 'prompts/team/circle', '.');
  commit(user);
  const plan = join(link(user.root, 'way', 'project'), 'plan.yaml');
  for (const args of [
    ['--plan', plan],
    ['scout', 'Look.'],
  ])
    await user.ok(['task', ...args, '--project-ref', 'HEAD']);
  expect(server.requests.map(({ body }) => body.tools.map((tool) => tool.function.name))).toEqual([
    ['read', 'give_up'],
    ['glob', 'give_up'],
  ]);
});

test("--project-ref refuses an errand folder that the commit doesn't hold", async () => {
  const user = newUser();
  link(user.project, '.errand', user.home);
  commit(user);
  const { exitCode, stderr } = await user.run(['task', 'agent', 'Look.', '--project-ref', 'HEAD']);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('a link to no folder of that commit')]);
});

test('a store behind a link that leads nowhere does not pass for an empty one', async () => {
  const user = newUser();
  link(user.root, 'store', 'moved');
  const { exitCode, stdout } = await user.run(['doctor']);
  expect(exitCode).toBe(2);
  for (const subject of ['settings', 'profiles', 'subagents'])
    expect(stdout).toMatch(new RegExp(`problem +${subject} +.* is a link that leads nowhere`));
});

test("an agent in a dotfiles repository can't change the settings or a profile that are linked there", async () => {
  const user = newUser();
  const deletions = ['settings.json', 'p.json'].map((path) => ['delete', { path }]);
  user.agentOn((await chatServer(calls(...deletions), 'Done.')).url);
  renameSync(join(user.store, 'profiles/p.json'), join(user.project, 'p.json'));
  link(user.store, 'profiles/p.json', join(user.project, 'p.json'));
  link(user.store, 'settings.json', user.write('settings.json', {}));
  const { step } = await user.task();
  expect(step.denials).toHaveLength(2);
  for (const [, { path }] of deletions) expect(existsSync(join(user.project, path))).toBe(true);
});

test("the user's own .errand is no project's, by whatever way it is named", async () => {
  const user = newUser();
  user.write('.errand/subagents/mine.json', { systemPrompt: 'Mine.' });
  const env = { ERRAND_HOME: join(link(user.root, 'way', 'project'), '.errand') };
  expect(await user.json(['subagent', 'list'], { env })).toMatchObject([{ name: 'mine', scope: 'user' }]);
});

test("revoking forgets plans and files that are broken or gone, but not another checkout's", async () => {
  const user = newUser();
  for (const folder of ['.', 'inner']) user.write(`${folder}/.git/HEAD`, '');
  const settings = user.write('.errand/settings.json', { maxParallel: 2 });
  const profile = user.write('.errand/profiles/ci.json', { provider: 'openai', model: 'm' });
  const [plan, other] = ['plan.yaml', 'inner/plan.yaml'].map((name) => user.write(name, PLAN));
  const typed = [settings, profile, join(link(user.root, 'way', 'project'), 'plan.yaml'), other];
  await user.okAll(typed.map((path) => ['trust', path, '--yes']));
  user.write(settings, '{');
  rmSync(profile);
  expect((await user.json(['trust', '--revoke'])).map(({ path }) => path)).toEqual([settings, profile, plan]);
  expect(Object.keys(JSON.parse(user.read(join(user.store, 'trust.json'))).files)).toEqual([other]);
});
