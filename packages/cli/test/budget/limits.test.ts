import { join } from 'node:path';
import { expect, test } from 'vitest';
import { chatServer, delta, frame, frames, httpError, silence } from '../harness/chat-server.ts';
import { newUser } from '../harness/user.ts';

const PRICES = { 'price.input': 10, 'price.output': 100 };
const usage = { prompt_tokens: 10_000, completion_tokens: 1000 };
const busy = () => {
  let n = 0;
  return () => ({ reply: { text: `Note ${++n}.`, calls: [['read', { path: `${n}` }]], usage } });
};
const cut = frames(delta({ content: 'Half' }));

test.each([
  [['--max-tokens', '40000'], 'max_tokens'],
  [['--max-cost', '0.65'], 'max_cost'],
])('%j stops before the request that would pass it, and prints what there is', async (args, kind) => {
  const user = newUser();
  const server = await chatServer(busy());
  user.agentOn(server.url, PRICES);
  const { exitCode, record } = await user.task(args);
  expect([exitCode, server.requests.length]).toEqual([3, 3]);
  expect(record).toMatchObject({ status: 'partial', output: 'Note 3.', failure: { kind } });
  expect(record.usage).toMatchObject({ inputTokens: 30_000, outputTokens: 3000, costUsd: 0.6 });
  expect(await user.run(['task', 'agent', 'go', ...args])).toMatchObject({ exitCode: 3, stdout: 'Note 6.\n' });
});

test('a first request that is too large is never sent', async () => {
  const user = newUser();
  const server = await chatServer('ok');
  user.agentOn(server.url);
  expect((await user.task(['--max-tokens', '50'])).record.failure.kind).toBe('max_tokens');
  expect(server.requests).toEqual([]);
});

test.each([
  [['--max-tokens', '15000'], 'max_tokens'],
  [['--max-cost', '0.7'], 'max_cost'],
])('%j lowers the output limit to what is left, and is named when that cuts the reply', async (args, kind) => {
  const user = newUser();
  const server = await chatServer(
    { calls: [['ls', {}]], usage: { prompt_tokens: 5000, completion_tokens: 100 } },
    (_response, { body }) => ({
      reply: { text: 'Long.', finish: 'length', usage: { prompt_tokens: 5000, completion_tokens: body.max_tokens } },
    }),
  );
  user.agentOn(server.url, PRICES, { modelParams: { max_tokens: 50_000 } });
  const { record } = await user.task(args);
  expect(record).toMatchObject({ exitCode: 3, output: 'Long.', failure: { kind } });
  const { inputTokens, outputTokens, costUsd } = record.usage;
  const share = (kind === 'max_cost' ? costUsd : inputTokens + outputTokens) / Number(args[1]);
  expect([share > 0.98, share <= 1]).toEqual([true, true]);
});

test.each([
  ['anthropic', 'claude-sonnet-4-5', { 'reasoning.budgetTokens': 9000 }, {}, { max_tokens: 10_024 }],
  ['gemini', 'gemini-2.5-pro', {}, { max_tokens: 500 }, { generationConfig: { maxOutputTokens: 500 } }],
  ['openai-compatible', 'm', {}, {}, expect.not.objectContaining({ max_tokens: expect.anything() })],
])(
  'a budget asks %s for no output limit that it would refuse',
  async (provider, model, settings, modelParams, body) => {
    const user = newUser();
    const server = await chatServer(httpError(400));
    user.agentOn(server.url, settings, { provider, model, modelParams });
    await user.task(['--max-tokens', '6000']);
    expect({ body: server.requests[0].body }).toMatchObject({ body });
  },
);

test('an answer that passes the limit is kept', async () => {
  const user = newUser();
  user.agentOn((await chatServer({ text: 'Done.', usage })).url);
  expect((await user.task(['--max-tokens', '9000'])).record).toMatchObject({ exitCode: 0, output: 'Done.' });
});

test.each([
  ['a cut stream', cut, true],
  ['a stall', silence, true],
  ['an error in the stream', frames('data: {"error":{"message":"Busy.","code":503}}\n\n'), true],
  ['a 503', httpError(503), false],
  ['a 429', httpError(429), false],
])('whether %s is counted', async (_name, failure, isCounted) => {
  const user = newUser();
  const settings = failure === silence ? { 'stream-first-response-timeout-ms': 1000 } : {};
  user.agentOn((await chatServer(failure, 'ok')).url, settings);
  const { record } = await user.task();
  expect([record.exitCode, record.usage.inputTokens > 10, 'estimated' in record.usage]).toEqual([
    0,
    isCounted,
    isCounted,
  ]);
});

test('retries that may be billed stop at the limit', async () => {
  const user = newUser();
  const server = await chatServer({ calls: [['ls', {}]], usage }, cut);
  user.agentOn(server.url, { retries: 20 });
  expect((await user.task(['--max-tokens', '35000'])).record.failure.kind).toBe('max_tokens');
  expect(server.requests).toHaveLength(3);
});

test('a server that reports no usage is held to an estimate', async () => {
  const user = newUser();
  const server = await chatServer(
    frames(delta({ content: 'word '.repeat(700) }), delta({}, 'stop'), 'data: [DONE]\n\n'),
  );
  user.agentOn(server.url);
  const { record, stderr } = await user.task();
  expect(record.usage).toMatchObject({ outputTokens: 1004, estimated: true, costUsd: null });
  expect(record.usage.inputTokens * 5).toBeGreaterThan(server.requests[0].raw.length);
  expect(stderr).toContain('about ');
});

test.each([
  ...['0', '-2', '2.5', 'ten', 'Infinity', ''].map((value) => ['--max-tokens', value]),
  ...['0', '-0.5', '$1', 'Infinity', ''].map((value) => ['--max-cost', value]),
])('%s %j is exit 2, on a task and on a subagent', async (flag, value) => {
  const user = newUser();
  user.agentOn((await chatServer('ok')).url);
  for (const command of [
    ['task', 'agent', 'go'],
    ['subagent', 'save', 's', 'p', 'manual', 'x'],
  ]) {
    expect(await user.run([...command, flag, value])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(`${flag} takes`),
    });
  }
});

test('the task outranks the subagent, the profile and the foreground, in that order', async () => {
  const user = newUser();
  const { url } = await chatServer('ok');
  const expectLimits = async (args, value, source) =>
    expect((await user.task(args)).step).toMatchObject({ maxTokens: { value, source }, maxCost: { value, source } });
  user.agentOn(url, PRICES);
  await expectLimits([], -1, 'fallback');
  await user.ok(['set', 'maxTokensPerRun', '60000']);
  await user.ok(['set', 'maxCostPerRun', '60000']);
  await expectLimits([], 60_000, 'foreground');
  user.agentOn(url, { ...PRICES, maxTokensPerRun: 70_000, maxCostPerRun: 70_000 });
  await expectLimits([], 70_000, 'profile');
  await user.ok(['subagent', 'save', 'agent', 'p', 'manual', 'x', '--max-tokens', '80000', '--max-cost', '80000']);
  await expectLimits([], 80_000, 'subagent');
  await expectLimits(['--max-tokens', '-1', '--max-cost', '-1'], -1, 'task');
});

test.each([
  [-1, { value: 0.5, source: 'profile' }],
  [2, { value: 0.5, source: 'profile' }],
  [0.25, { value: 0.25, source: 'subagent' }],
])("a project's own limit of %d can only lower a balancer's smallest", async (maxCost, expected) => {
  const user = newUser();
  const { url } = await chatServer('ok');
  user.profile('a', url, { ...PRICES, maxCostPerRun: 3 });
  user.profile('b', url, { ...PRICES, maxCostPerRun: 0.5 });
  user.balancer('p', 'failover', ['a', 'b']);
  user.write(join('.errand', 'subagents', 'agent.json'), { profile: 'p', systemPrompt: 'x', maxCost });
  expect((await user.task()).step.maxCost).toEqual(expected);
});

const WORDS = 'Seven..'.repeat(100);
const PIECES = {
  'openai-compatible': { choices: [{ index: 0, delta: { content: WORDS } }] },
  'openai-responses': { type: 'response.output_text.delta', item_id: 'a', delta: WORDS },
  anthropic: { type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text: WORDS } },
  gemini: { candidates: [{ content: { parts: [{ text: WORDS }] } }] },
};
const endless = (piece) => (response) => {
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  const timer = setInterval(() => response.write(frame(piece)), 10);
  response.on('close', () => clearInterval(timer));
};

test.each(Object.entries(PIECES))('a reply without end from %s is cut at the limit', async (provider, piece) => {
  const [user, server] = [newUser(), await chatServer(endless(piece))];
  user.agentOn(server.url, PRICES, { provider });
  const { record } = await user.task(['--max-cost', '0.3']);
  expect(record).toMatchObject({ exitCode: 3, failure: { kind: 'max_cost' }, output: expect.stringContaining(WORDS) });
  expect([server.requests.length, record.usage.costUsd > 0.29, record.usage.costUsd < 0.6]).toEqual([1, true, true]);
});

test('replies in flight together share what is left, though all they write is a call', async () => {
  const piece = { choices: [{ index: 0, delta: { tool_calls: [{ index: 0, function: { arguments: WORDS } }] } }] };
  const [user, server] = [newUser(), await chatServer(endless(piece))];
  user.agentOn(server.url);
  user.write('plan.json', { agent: 'agent', tasks: ['a', 'b', 'c', 'd'].map((task) => ({ task })) });
  const { exitCode, stdout } = await user.run(['task', '--plan', 'plan.json', '--max-tokens', '50000', '--json']);
  const { inputTokens, outputTokens } = JSON.parse(stdout).usage;
  expect([exitCode, server.requests.length, inputTokens + outputTokens < 65_000]).toEqual([3, 4, true]);
});

test('the output of a stream that breaks off is counted', async () => {
  const user = newUser();
  user.agentOn((await chatServer(frames(delta({ content: WORDS })), 'ok')).url);
  expect((await user.task()).record.usage.outputTokens).toBe(205);
});

test('a reply that a budget cut is no answer to a resume', async () => {
  const [user, server] = [newUser(), await chatServer(endless(PIECES['openai-compatible']), 'Done.')];
  user.agentOn(server.url);
  const { runId } = (await user.task(['--max-tokens', '5000'])).record;
  expect((await user.run(['run', 'resume', runId])).exitCode).toBe(3);
  expect((await user.json(['run', 'resume', runId, '--max-tokens', '-1'])).output).toContain('Done.');
});
