import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { chatServer } from '../harness/chat-server.ts';
import { onAgent, onClaude } from './scripted.ts';

const write = (path) => ({ call: 'write', args: { path, content: 'x' } });

test("claude works with errand's tools, away from the checkout, and under every rule", async () => {
  const user = onClaude([[write('a.txt'), write('b.txt'), { permission: 'execute' }, 'Done.']]);
  const env = { ANTHROPIC_API_KEY: 'its', OPENAI_API_KEY: 'not its' };
  const { exitCode, step } = await user.task(['--deny', 'write(b.txt)'], { env });
  expect([exitCode, step.output, step.changedFiles, step.denials.length]).toEqual([0, 'Done.', ['a.txt'], 1]);
  expect(user.heard('answer').map(({ answer }) => answer.result?.isError ?? answer.outcome.optionId)).toEqual([
    false,
    true,
    'reject_once',
  ]);
  expect(user.heard('new')[0]).toMatchObject({
    cwd: join(user.store, 'acp'),
    _meta: {
      systemPrompt: expect.stringContaining('Be brief.'),
      claudeCode: { options: { tools: [], settingSources: ['user'], strictMcpConfig: true } },
    },
  });
  const given = user.heard('start')[0].env;
  expect([given.ANTHROPIC_API_KEY, given.OPENAI_API_KEY]).toEqual(['its', undefined]);
});

test('claude is held to a turn limit, and can give up', async () => {
  const user = onClaude([['a', 'b', 'c'].map(write), [{ call: 'give_up', args: { reason: 'no' } }]]);
  const { exitCode, step } = await user.task(['--max-turns', '2']);
  expect([exitCode, step.changedFiles, existsSync(join(user.project, 'c'))]).toEqual([3, ['a', 'b'], false]);
  expect((await user.task()).step.failure.kind).toBe('gave_up');
});

test('claude can lead', async () => {
  const user = onClaude([[{ call: 'task', args: { subagent_name: 'child', goal_prompt: 'Help.' } }, 'Led.']]);
  user.profile('m', (await chatServer('From the child.')).url);
  user.subagent('child', 'm');
  user.subagent('agent', 'p', { subagents: ['child'] });
  expect((await user.task()).step.output).toBe('Led.');
  expect(JSON.stringify(user.heard('answer'))).toContain('From the child.');
});

test('gemini gets its model on the command line', async () => {
  const user = onAgent([['Done.']], { model: 'gemini/flash', installAs: 'gemini' });
  expect((await user.unconfined()).exitCode).toBe(0);
  expect(user.heard('start')[0].args).toEqual(['--acp', '--model=flash']);
});

test("a program in the checkout doesn't count, and a missing one comes with its install line", async () => {
  const user = onAgent([['Done.']], { model: 'codex' });
  user.env.PATH = '/usr/bin';
  user.install(join(user.project, 'node_modules/.bin'), 'codex-acp');
  const { exitCode, stderr } = await user.run(['task', 'agent', 'Go.', '--no-sandbox']);
  expect([exitCode, user.heard('start')]).toEqual([2, []]);
  expect(stderr).toContain('npm install -g @agentclientprotocol/codex-acp');
  expect((await user.run(['doctor'])).stdout).toContain('npm install -g');
});

test('the profile commands know an agent from a model', async () => {
  const user = onClaude([['OK']]);
  await user.ok(['profile', 'save', 'model', 'q', '--provider', 'acp', '--model', 'claude/large']);
  expect((await user.json(['profile', 'test', 'q'])).members[0].ok).toBe(true);
  expect((await user.ok(['profile', 'status', 'q'])).stdout).toContain('ready');
  expect((await user.run(['doctor'])).stdout).toContain('claude-agent-acp');

  user.write(join(user.store, 'profiles/both.json'), {
    version: 1,
    type: 'loadbalancer',
    policy: 'failover',
    profiles: ['p', 'q'],
  });
  for (const args of ['profile save loadbalancer lb failover p q', 'task agent Go. --profile both']) {
    const { exitCode, stderr } = await user.run(args.split(' '));
    expect([exitCode, stderr], args).toEqual([2, expect.stringContaining('is not a model')]);
  }
});

test("a setting that errand can't pass on is refused", async () => {
  const user = onAgent([['Done.']], { settings: { 'requests-per-minute': 5 } });
  const { exitCode, stderr } = await user.run(['task', 'agent', 'Go.', '--no-sandbox']);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining("can't apply requests-per-minute")]);
});

test('a command and the names of its variables can be typed', async () => {
  const user = onAgent([['OK']], { installAs: 'other' });
  const save = 'profile save model q --provider acp --model default --set acp-command=["other","--acp"] --set'.split(
    ' ',
  );
  expect((await user.run([...save, 'acp-env=ITS_KEY=value'])).exitCode).toBe(2);
  await user.ok([...save, 'acp-env=ITS_KEY']);
  await user.ok(['profile', 'test', 'q'], { env: { ITS_KEY: 'its' } });
  expect(user.heard('start')).toMatchObject([{ args: ['--acp'], env: { ITS_KEY: 'its' } }]);
});

test("a dry run lists errand's tools only for an agent that gets them", async () => {
  const dryRun = ['task', 'agent', 'Go.', '--no-sandbox', '--dry-run'];
  expect((await onClaude([]).json(dryRun)).steps[0].tools).toContain('edit');
  const user = onAgent([]);
  expect((await user.json(dryRun)).steps[0].tools).toBeNull();
  expect((await user.ok(dryRun)).stdout).toMatch(/^tools +the agent's own, outside the sandbox$/m);
  expect(user.heard('start')).toEqual([]);
});
