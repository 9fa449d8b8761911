import { expect, test } from 'vitest';
import { calls, chatServer, delta, frame, frames, httpError, silence } from '../harness/chat-server.ts';
import { newUser } from '../harness/user.ts';

const overflow = httpError(400, { code: 'context_length_exceeded', message: 'Too long.' });

test.each([
  ['an answer', 'Done.', 0, 'succeeded', undefined, 'Done.\n'],
  ['giving up', { text: 'Trying.', ...calls(['give_up', { reason: 'No access.' }]) }, 1, 'failed', 'gave_up', ''],
  ['an empty answer', ' \n', 1, 'failed', 'empty_answer', ''],
  ['a refusal', { text: 'No.', finish: 'content_filter' }, 1, 'failed', 'refusal', ''],
  ['a length stop', { text: 'Half', finish: 'length' }, 3, 'partial', 'length', 'Half\n'],
  [
    'reasoning that uses all the output',
    frames(delta({ reasoning_content: 'Hm' }, 'length')),
    3,
    'partial',
    'length',
    '',
  ],
  ['the turn limit', { text: 'So far.', ...calls(['ls', {}]) }, 3, 'partial', 'max_turns', 'So far.\n'],
  ['a bad key', httpError(401), 4, 'failed', 'auth', ''],
  ['an oversized prompt', overflow, 4, 'failed', 'context_overflow', ''],
  ['an outage', httpError(503), 4, 'failed', 'overloaded', ''],
  ['a cut stream', frames(delta({ content: 'Half' })), 4, 'failed', 'cut_stream', ''],
  [
    'an error inside a 200',
    frames(frame({ error: { code: 503, message: 'Down.' } }), frame('[DONE]')),
    4,
    'failed',
    'overloaded',
    '',
  ],
])('%s ends alike in every format', async (_name, reply, exitCode, status, kind, text) => {
  const user = newUser();
  user.agentOn((await chatServer(reply)).url, { retries: 2, maxTurnsPerPrompt: 2 });
  const [plain, json, events] = await Promise.all(
    [[], ['--json'], ['--events']].map((flags) => user.run(['task', 'agent', 'go', ...flags])),
  );
  expect([plain.exitCode, json.exitCode, events.exitCode]).toEqual([exitCode, exitCode, exitCode]);
  expect(plain.stdout).toBe(text);
  for (const record of [JSON.parse(json.stdout), JSON.parse(events.stdout.trim().split('\n').at(-1)).record]) {
    expect([record.status, record.exitCode, record.steps[0].failure?.kind]).toEqual([status, exitCode, kind]);
  }
});

test('a failure gives its HTTP status', async () => {
  const user = newUser();
  user.agentOn((await chatServer(httpError(401))).url);
  expect((await user.task()).step.failure).toMatchObject({ kind: 'auth', httpStatus: 401 });
});

test('--timeout ends a silent run as partial, with what there is', async () => {
  const user = newUser();
  user.agentOn((await chatServer({ text: 'So far.', ...calls(['ls', {}]) }, silence)).url);
  expect(await user.task(['--timeout', '3'])).toMatchObject({
    exitCode: 3,
    record: { status: 'partial', output: 'So far.', failure: { kind: 'timeout' } },
  });
});

test.each([
  ['SIGINT', 130],
  ['SIGTERM', 143],
  ['SIGHUP', 129],
])('%s is exit %i, and is recorded', async (signal, exitCode) => {
  const user = newUser();
  user.agentOn((await chatServer(() => void running.kill(signal))).url);
  const running = user.run(['task', 'agent', 'go', '--json']);
  const result = await running;
  expect(result.exitCode).toBe(exitCode);
  expect(JSON.parse(result.stdout)).toMatchObject({
    status: 'interrupted',
    exitCode,
    steps: [{ status: 'interrupted' }],
  });
  expect(await user.json(['run', 'status', 'last'])).toEqual(JSON.parse(result.stdout));
});

test('an unknown subagent runs nothing in its place', async () => {
  const user = newUser();
  const server = await chatServer('ok');
  user.agentOn(server.url);
  expect((await user.run(['task', 'other', 'go'])).exitCode).toBe(2);
  expect(server.requests).toEqual([]);
  expect(await user.json(['run', 'list'])).toEqual([]);
});
