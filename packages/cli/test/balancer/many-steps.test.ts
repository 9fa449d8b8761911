import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { chatServer, httpError, silence } from '../harness/chat-server.ts';
import { newUser } from '../harness/user.ts';
import { failOver } from '../models/strict-server.ts';

const STEPS = 64;
const QUOTA = httpError(429, { type: 'insufficient_quota', message: 'Spent.' });
const limited = (seconds) => httpError(429, { message: 'Slow down.' }, { 'retry-after': String(seconds) });

async function batch(user, ...args) {
  const list = user.write('list.txt', Array.from({ length: STEPS }, (_, item) => item).join('\n'));
  const { exitCode, stdout } = await user.run([
    'task',
    'agent',
    'Do {item}.',
    '--json',
    '--each',
    list,
    '--concurrency',
    String(STEPS),
    '--tools',
    'read',
    ...args,
  ]);
  return { exitCode, record: JSON.parse(stdout) };
}

test.each([{ 'max-concurrent-requests': 1 }, { 'max-concurrent-requests': 1, 'requests-per-minute': 2 }])(
  'steps in line for a member capped by %j leave when its quota is spent',
  async (caps) => {
    const [user, spent, spare] = [newUser(), await chatServer(QUOTA), await chatServer('Done.')];
    user.profile('spent', spent.url, caps);
    user.profile('spare', spare.url);
    failOver(user, 'spent', 'spare');
    const { exitCode } = await batch(user, '--timeout', '20');
    expect([exitCode, spent.requests.length, spare.requests.length]).toEqual([0, 1, STEPS]);
  },
);

test('steps in line honour a hint that another step got', async () => {
  const [user, server] = [newUser(), await chatServer(limited(0.8), 'Done.')];
  user.agentOn(server.url, { 'max-concurrent-requests': 1 });
  expect((await batch(user)).exitCode).toBe(0);
  expect(server.requests[1].at - server.requests[0].at).toBeGreaterThanOrEqual(790);
});

test("a step's timeout ends its wait in line", async () => {
  const [user, server] = [newUser(), await chatServer(silence)];
  user.agentOn(server.url, { 'max-concurrent-requests': 1 });
  const tasks = [{ task: 'a' }, { task: 'b' }, { task: 'c' }, { task: 'd', timeout: 0.5 }];
  user.write('plan.json', { agent: 'agent', tasks, fail_fast: true, timeout: 10 });
  const { steps } = JSON.parse((await user.run(['task', '--plan', 'plan.json', '--json'])).stdout);
  expect(steps.map(({ failure }) => failure.kind === 'timeout')).toEqual([false, false, false, true]);
});

test('round robin splits a batch evenly, within the cap of each member', async () => {
  const user = newUser();
  const most = [0, 0];
  const servers = [];
  for (const at of [0, 1]) {
    let open = 0;
    servers[at] = await chatServer(async () => {
      most[at] = Math.max(most[at], ++open);
      await setTimeout(20);
      open--;
      return { reply: 'Done.' };
    });
    user.profile(`m${at}`, servers[at].url, { 'max-concurrent-requests': 3 });
  }
  user.balancer('both', 'roundrobin', ['m0', 'm1']);
  user.subagent('agent', 'both');
  expect((await batch(user)).exitCode).toBe(0);
  expect(servers.map(({ requests }) => requests.length)).toEqual([32, 32]);
  expect(Math.max(...most)).toBeLessThanOrEqual(3);
});

test('one budget holds over a batch, and a resume with a larger one finishes it', async () => {
  const usage = { prompt_tokens: 500, completion_tokens: 1500 };
  const [user, server] = [newUser(), await chatServer({ text: 'Done.', usage })];
  user.agentOn(server.url);
  const { exitCode, record } = await batch(user, '--max-tokens', '40100');
  expect([exitCode, record.usage.inputTokens + record.usage.outputTokens]).toEqual([3, 40_000]);
  const resumed = await user.json(['run', 'resume', record.runId, '--max-tokens', '200000']);
  expect([resumed.usage.outputTokens, server.requests.length]).toEqual([STEPS * 1500, STEPS]);
});

test('/profile test asks at once, whatever is stored, and its success ends the cooldown', async () => {
  const [user, server] = [newUser(), await chatServer(limited(55), 'OK')];
  user.agentOn(server.url, { retries: 1, 'requests-per-minute': 1 });
  expect((await user.task()).exitCode).toBe(4);
  await user.ok(['profile', 'test', 'p'], { timeout: 15_000 });
  expect((await user.json(['profile', 'status', 'p'])).members[0].state).toBe('ready');
});
