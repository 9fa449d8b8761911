import { join } from 'node:path';
import { expect, test } from 'vitest';
import { calls, chatServer, httpError } from '../harness/chat-server.ts';
import { newUser } from '../harness/user.ts';

async function limitWith({ task, subagent, profile, foreground }) {
  const user = newUser();
  user.profile('p', (await chatServer('ok')).url, { maxTurnsPerPrompt: profile });
  user.subagent('agent', 'p', { maxTurns: subagent });
  if (foreground !== undefined)
    user.write(
      join(user.store, 'settings.json'),
      `{"foreground":{"ephemeralSettings":{"maxTurnsPerPrompt":${foreground}}}}`,
    );
  return (await user.task(task === undefined ? [] : ['--max-turns', String(task)])).step.maxTurns;
}

test.each([
  [{ task: 9, subagent: 8, profile: 7, foreground: 6 }, 9, 'task'],
  [{ subagent: 8, profile: 7, foreground: 6 }, 8, 'subagent'],
  [{ profile: 7, foreground: 6 }, 7, 'profile'],
  [{ foreground: 6 }, 6, 'foreground'],
  [{}, 1000, 'fallback'],
  [{ task: -1, profile: 7 }, -1, 'task'],
  [{ profile: -1, foreground: 6 }, -1, 'profile'],
  [{ foreground: -1 }, -1, 'foreground'],
])('%j gives %i from the %s', async (levels, value, source) => {
  expect(await limitWith(levels)).toEqual({ value, source });
});

test.each(['0', '-2', '1e999', '-1e999', 'null', '"7"', 'true', '[7]'])(
  'a stored foreground value of %s falls through',
  async (foreground) => {
    expect(await limitWith({ foreground })).toEqual({ value: 1000, source: 'fallback' });
  },
);

test('a typed foreground value that is no limit falls through, with a warning, and is not captured', async () => {
  const user = newUser();
  user.agentOn((await chatServer('ok')).url);
  const values = ['5', '0', 'NaN', 'Infinity', '-2', 'ten'];
  const lines = values.map((value) => `/set maxTurnsPerPrompt ${value}\n/task agent go --events`);
  const { stdout, stderr } = await user.script(
    `${lines.join('\n')}\n/profile save model q --provider ollama --model m`,
  );
  const starts = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .filter(({ type }) => type === 'run_start');
  expect(starts.map(({ steps }) => steps[0].maxTurns.value)).toEqual([5, 1000, 1000, 1000, 1000, 1000]);
  expect(stderr.match(/is not a turn limit/g)).toHaveLength(5);
  expect((await user.json(['profile', 'show', 'q'])).ephemeralSettings).toEqual({});
});

test.each(['0', '-2', '2.5', 'ten', 'NaN', 'Infinity', ''])('--max-turns %j is exit 2', async (value) => {
  const user = newUser();
  user.agentOn('http://127.0.0.1:1/v1');
  expect(await user.run(['task', 'agent', 'go', '--max-turns', value])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('--max-turns takes'),
  });
});

test.each([
  [[7, -1, 5], [], 5],
  [[-1, undefined], [], -1],
  [[7, 5], ['--set', 'maxTurnsPerPrompt=9'], 9],
])('a balancer over %j with %j gives %i', async (limits, own, value) => {
  const user = newUser();
  const { url } = await chatServer('ok');
  for (const [n, maxTurnsPerPrompt] of limits.entries()) user.profile(`m${n}`, url, { maxTurnsPerPrompt });
  user.subagent('agent', 'p');
  const [, { steps }] = await user.jsonAll([
    ['profile', 'save', 'loadbalancer', 'p', 'failover', ...limits.map((_, n) => `m${n}`), ...own],
    ['task', 'agent', 'go'],
  ]);
  expect(steps[0].maxTurns).toEqual({ value, source: 'profile' });
});

test.each([
  [-1, { value: 7, source: 'profile' }],
  [50, { value: 7, source: 'profile' }],
  [3, { value: 3, source: 'subagent' }],
])("a project's own limit of %i can only lower the user's", async (maxTurns, expected) => {
  const user = newUser();
  user.profile('p', (await chatServer('ok')).url, { maxTurnsPerPrompt: 7 });
  user.write('.errand/subagents/agent.json', { profile: 'p', systemPrompt: 'x', maxTurns });
  expect((await user.task()).step.maxTurns).toEqual(expected);
});

test('an agent is reminded, and at the limit is partial with its latest text and its changes', async () => {
  const user = newUser();
  const writing = (_response, { body }) => ({
    reply: calls(['write', { path: 'notes', content: `${body.messages.length}` }]),
  });
  const server = await chatServer(
    { text: 'First.', ...calls(['ls', {}]) },
    { text: 'Latest.', ...calls(['ls', {}]) },
    writing,
  );
  user.agentOn(server.url);
  const { exitCode, record, step } = await user.task(['--max-turns', '20']);
  expect(exitCode).toBe(3);
  expect(record).toMatchObject({ status: 'partial', output: 'Latest.' });
  expect(step).toMatchObject({ turns: 20, changedFiles: ['notes'], failure: { kind: 'max_turns' } });
  expect(server.requests).toHaveLength(20);
  const reminders = server.requests
    .at(-1)
    .body.messages.filter(({ role }) => role === 'user')
    .slice(1);
  expect(reminders.map(({ content }) => /used (\d+) of 20.*give_up/.exec(content)[1])).toEqual(['10', '15', '18']);
});

test("an answer on the last turn succeeds, and retries don't count", async () => {
  const user = newUser();
  user.agentOn((await chatServer(httpError(500), calls(['ls', {}]), httpError(500), 'Done.')).url);
  expect(await user.task(['--max-turns', '2'])).toMatchObject({ exitCode: 0, step: { turns: 2, output: 'Done.' } });
});
