import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { onAgent, onClaude } from '../acp/scripted.ts';
import { chatServer } from '../harness/chat-server.ts';
import { isRunning } from '../servers/setup.ts';
import { newHost } from './host.ts';

test("an acp profile gets the call's effort, in a follow-up too", async () => {
  const user = onAgent([['One.'], ['Two.']], { model: 'large', settings: { 'reasoning.effort': 'low' } });
  const host = await newHost(user, ['--no-sandbox']);
  await host.call('model-selection-mode', { mode: 'user-approved-overrides' });
  const named = { provider: 'acp', model: 'large' };
  const end = await host.run({ ...named, effort: 'high' });
  expect(end).toMatchObject({ ...named, status: 'finished', final_output: 'One.' });
  await host.call('send_message', { agent_id: end.id, message: 'More.' });
  expect(await host.next()).toMatchObject({ id: end.id, status: 'finished', final_output: 'Two.' });
  expect(user.heard('option').map(({ value }) => value)).toEqual(['large', 'high', 'large', 'high']);
  expect(user.heard('load')).toHaveLength(1);
  expect(await host.run({ ...named, effort: 'max' })).toMatchObject({
    status: 'errored',
    error: expect.stringContaining('It offers: low, high.'),
  });
});

test("an agent that can't be held to the ceiling, or needs a login, gives way to the next candidate", async () => {
  const user = onAgent([], { needsLogin: true });
  expect(await (await newHost(user)).refusedLaunch()).toContain("outside errand's sandbox");
  user.profile('plain', (await chatServer('Done.')).url);
  user.write(join(user.store, 'settings.json'), { routing: { cost_efficiency: { coding: ['p', 'plain'] } } });
  for (const [flags, starts] of [
    [[], 0],
    [['--no-sandbox', '--permissions', 'read-only'], 0],
    [['--no-sandbox', '--max-tokens', '100000'], 0],
    [['--no-sandbox'], 1],
  ]) {
    expect(await (await newHost(user, flags)).run()).toMatchObject({ status: 'finished', model: 'm' });
    expect(user.heard('start')).toHaveLength(starts);
  }
});

test("claude's requests are parked for the host", async () => {
  const user = onClaude([[{ call: 'write', args: { path: 'a.txt', content: 'x' } }, 'Done.']]);
  const host = await newHost(user, ['--permissions', 'ask']);
  const agent_id = await host.launch();
  expect((await host.call('wait')).permission_requested).toMatchObject([{ id: agent_id }]);
  expect(existsSync(join(user.project, 'a.txt'))).toBe(false);
  await host.call('respond_permission', { agent_id, decision: 'allow' });
  expect((await host.next()).status).toBe('finished');
  expect(user.read('a.txt')).toBe('x');
});

test.skipIf(process.platform !== 'linux').for(['kill_agent', 'the end of input', 'SIGKILL'])(
  "%s leaves none of an agent's processes",
  async (how) => {
    const user = onAgent([[{ spawn: true }, { until: 'never' }]]);
    const host = await newHost(user, ['--no-sandbox']);
    const agent_id = await host.launch();
    await user.hears('pids');
    if (how === 'kill_agent') await host.call(how, { agent_id });
    else if (how === 'SIGKILL') process.kill(host.transport.pid, how);
    else await host.client.close();
    await expect.poll(() => user.heard('pids')[0].pids.filter(isRunning), { timeout: 20_000 }).toEqual([]);
    const { status } = await (await newHost(user)).call('poll_agent', { agent_id });
    expect(status).toBe(how === 'kill_agent' ? 'stopped' : 'errored');
  },
);
