import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { calls, chatServer } from '../harness/chat-server.ts';
import { onAgent } from './scripted.ts';

const HANG = { until: 'never' };
const FAILED = {
  jetbrains: { air: { sessionFailure: { severity: 'error', category: 'connection', title: 'Lost.' } } },
};
const isRunning = (pid) => /^[^Z]/.test(spawnSync('ps', ['-o', 'stat=', '-p', pid]).stdout.toString().trim());

test('a step gets the prompt, model and effort, and its updates become the record', async () => {
  const cost = { update: { sessionUpdate: 'usage_update', used: 1, size: 9, cost: { amount: 0.25, currency: 'USD' } } };
  const usage = { inputTokens: 7, outputTokens: 3, cachedReadTokens: 5, totalTokens: 15 };
  const user = onAgent([['Looking.', { edit: 'a.txt' }, 'All ', 'done.', cost, { stop: 'end_turn', usage }]], {
    model: 'large',
    settings: { 'reasoning.effort': 'high', 'acp-env': ['ITS_KEY'] },
  });
  const { exitCode, step } = await user.unconfined([], { env: { ITS_KEY: 'its', OPENAI_API_KEY: 'not its' } });
  expect(exitCode).toBe(0);
  expect(step).toMatchObject({
    output: 'All done.',
    changedFiles: ['a.txt'],
    usage: { inputTokens: 12, outputTokens: 3, cacheReadTokens: 5, costUsd: 0.25 },
  });
  expect(user.heard('option').map(({ value }) => value)).toEqual(['large', 'high']);
  expect(user.heard('prompt')[0].text).toMatch(/Be brief\..*Do the job\./s);
  const { env } = user.heard('start')[0];
  expect([env.ITS_KEY, env.OPENAI_API_KEY]).toEqual(['its', undefined]);
  expect((await user.ok(['run', 'log', 'last'])).stdout).toMatch(/Looking\..*call edit/s);
});

test.each([
  ['a refusal', ['No.', { stop: 'refusal' }], 1, 'refusal'],
  ['no answer', ['First.', { edit: 'a' }], 1, 'empty_answer'],
  ['giving up', ['GIVE_UP: no such file'], 1, 'gave_up'],
  ['its token limit', ['Half', { stop: 'max_tokens' }], 3, 'length'],
  ['its request limit', ['Half', { stop: 'max_turn_requests' }], 3, 'max_turns'],
  ['a turn that it cancels', ['Half', { stop: 'cancelled' }], 4, 'cut_stream'],
  ['its death', ['Half', { die: 'out of memory' }], 4, 'cut_stream'],
  ['an error in a turn that ends well', ['Half', { stop: 'end_turn', meta: FAILED }], 4, 'network'],
  ['an error', [{ error: { errorKind: 'rate_limit' } }], 4, 'rate_limit'],
])('%s is no success', async (_name, turn, code, kind) => {
  const { exitCode, step } = await onAgent([turn]).unconfined();
  expect([exitCode, step.failure.kind]).toEqual([code, kind]);
});

test.each([
  [{ needsLogin: true }, 'auth', /needs a login/],
  [{ model: 'huge' }, 'not_found', /model "huge". It offers: small, large/],
  [{ settings: { 'reasoning.effort': 'max' } }, 'not_found', /effort "max"/],
  [{ settings: { 'stream-idle-timeout-ms': 200 } }, 'stalled', /was silent/],
])('with %j the step fails, and says why', async (options, kind, message) => {
  const { exitCode, step } = await onAgent([[HANG]], options).unconfined();
  expect([exitCode, step.failure.kind]).toEqual([4, kind]);
  expect(step.failure.message).toMatch(message);
});

test('requests for leave and for files go through the policy', async () => {
  const asks = [
    { permission: 'edit', path: 'a.txt' },
    { permission: 'execute' },
    { permission: 'read', path: '.env' },
    { permission: 'edit', path: '../outside.txt' },
    { permission: 'edit' },
    { permission: 'fetch' },
  ];
  const files = [{ read: 'a.txt', line: 2, limit: 1 }, { read: '.env' }, { write: 'b.txt' }, { write: '.git/config' }];
  const user = onAgent([[...asks, ...files, 'Done.']]);
  user.write('a.txt', 'one\ntwo\nthree\n');
  user.write('.env', 'SECRET=1');
  const { exitCode, step } = await user.unconfined();
  expect(user.heard('answer').map(({ answer }) => answer.outcome?.optionId ?? answer)).toEqual([
    ...Array(2).fill('allow_once'),
    ...Array(4).fill('reject_once'),
    { content: 'two\n' },
    { error: expect.stringContaining('hidden') },
    {},
    { error: expect.stringContaining('protected') },
  ]);
  expect([exitCode, step.changedFiles, user.read('b.txt')]).toEqual([0, ['b.txt'], 'written']);
  expect(step.denials.map(({ tool }) => tool)).toEqual(['read', 'edit', 'edit', 'fetch_url', 'read', 'write']);
});

test.each([
  ['SIGTERM', 143],
  ['SIGKILL', undefined],
  ['/run stop', 143],
])('%s leaves no process, even of an agent that ignores it', async (how, code) => {
  const user = onAgent([[{ spawn: true }, HANG]]);
  const running = user.run(['task', 'agent', 'Go.', '--no-sandbox']);
  await user.hears('pids');
  if (how.startsWith('SIG')) running.kill(how);
  else await user.ok(['run', 'stop', 'last']);
  expect((await running).exitCode).toBe(code);
  expect(user.heard('cancel').length).toBe(code ? 1 : 0);
  await vi.waitFor(() => expect(user.heard('pids')[0].pids.filter(isRunning)).toEqual([]), { timeout: 10_000 });
});

test('a step that is stopped keeps what it had said and done, and can be resumed', async () => {
  const open = { update: { sessionUpdate: 'tool_call', toolCallId: 'slow', title: 'Build', kind: 'execute' } };
  const user = onAgent([['Starting.', open, { edit: 'a.txt' }, { permission: 'think' }, HANG], ['Finished.']]);
  const running = user.unconfined();
  await user.hears('answer');
  await user.ok(['run', 'stop', 'last']);
  const { step } = await running;
  expect([step.output, step.changedFiles]).toEqual(['Starting.', ['a.txt']]);
  expect((await user.ok(['run', 'resume', 'last'])).stdout).toBe('Finished.\n');
});

test('a message that is sent during a turn gets the next', async () => {
  const user = onAgent([[{ until: 'go' }, { edit: 'a.txt' }, 'First.'], ['Second.']]);
  const running = user.unconfined();
  await user.hears('prompt');
  await user.ok(['run', 'send', 'last', 'Also this.']);
  user.write(join(user.home, 'go'), '');
  expect((await running).step.output).toBe('Second.');
  expect(user.heard('prompt')[1].text).toBe('Message:\nAlso this.');
});

test.each([
  [true, /^Message:\nAnd now\?$/],
  [false, /Be brief\..*Do the job\..*You said:\nFirst\..*And now\?$/s],
])('a follow-up loads the session (%s), or else retells it', async (canLoad, prompt) => {
  const user = onAgent([['First.'], ['Second.']], { canLoad });
  await user.unconfined();
  expect((await user.ok(['run', 'resume', 'last', 'And now?'])).stdout).toBe('Second.\n');
  expect(user.heard('prompt')[1].text).toMatch(prompt);
});

test('a schema and a check send the agent back', async () => {
  const user = onAgent([['Prose.'], ['{"n":1}'], [{ edit: 'fixed' }, '{"n":2}']]);
  user.write('s.json', { type: 'object', required: ['n'] });
  const { exitCode, step } = await user.unconfined(['--output-schema', 's.json', '--check', 'test -e fixed']);
  expect([exitCode, step.data]).toEqual([0, { n: 2 }]);
  expect(user.heard('prompt')[0].text).toContain('"required":["n"]');
});

test('an isolated step works in a copy, which is then merged', async () => {
  const user = onAgent([[{ edit: 'new.txt' }, 'Done.']]);
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@t', ...args], { cwd: user.project });
  git('init', '-q');
  git('commit', '-q', '--allow-empty', '-m', 'start');
  expect((await user.unconfined(['--isolated'])).exitCode).toBe(0);
  expect(user.heard('new')[0].cwd).not.toBe(user.project);
  expect(user.read('new.txt')).toBe('edited');
});

test("it can be a plan's step and a lead's child", async () => {
  const user = onAgent([['From the agent.']]);
  const server = await chatServer(calls(['task', { subagent_name: 'agent', goal_prompt: 'Help.' }]), 'Led.');
  user.profile('m', server.url);
  user.subagent('lead', 'm', { subagents: ['agent'] });
  const chain = [
    { agent: 'lead', task: 'Lead.' },
    { agent: 'agent', task: 'After {previous}' },
  ];
  await user.ok(['task', '--plan', user.write('../plan.json', { chain }), '--no-sandbox']);
  expect(server.requests[1].raw).toContain('From the agent.');
  expect(user.heard('prompt')[1].text).toContain('After Led.');
});

test("what errand can't enforce is refused before the agent starts", async () => {
  const user = onAgent([['Done.']]);
  for (const [flags, message] of [
    ['', /outside errand's sandbox.*--no-sandbox/],
    ['--no-sandbox --permissions read-only', /mode read-only/],
    ['--no-sandbox --permissions ask', /mode ask/],
    ['--permissions full --tools read', /tool list of --tools/],
    ['--permissions full --deny write(a)', /deny rule write\(a\)/],
    ['--no-sandbox --max-turns 3', /turn limit of 3/],
    ['--no-sandbox --max-tokens 900', /can't enforce the token limit/],
    ['--no-sandbox --max-cost 1', /can't enforce the cost limit/],
    ['--no-sandbox --record r.json', /is not a model/],
  ]) {
    const { exitCode, stderr } = await user.run(['task', 'agent', 'Go.', ...flags.split(' ').filter(Boolean)]);
    expect([exitCode, stderr], flags).toEqual([2, expect.stringMatching(message)]);
  }
  user.subagent('lead', 'p', { subagents: ['agent'] });
  expect((await user.run(['task', 'lead', 'Go.', '--no-sandbox'])).stderr).toContain("can't delegate");
  expect([user.heard('start'), existsSync(join(user.project, 'r.json'))]).toEqual([[], false]);
});

test('a timeout ends an agent that never answers', async () => {
  const { exitCode, record } = await onAgent([[HANG]]).unconfined(['--timeout', '0.5']);
  expect([exitCode, record.failure.kind]).toEqual([3, 'timeout']);
});

test('however its reports overlap, each call is logged with one end, and the last words are the answer', async () => {
  const report = fc.record({
    sessionUpdate: fc.constantFrom('tool_call', 'tool_call_update'),
    toolCallId: fc.constantFrom('a', 'b', 'c', 'd'),
    status: fc.constantFrom('pending', 'in_progress', 'completed', 'failed'),
    title: fc.constant('Work'),
  });
  const moves = fc.array(
    fc.oneof(
      fc.constant('Hm.'),
      report.map((update) => ({ update })),
    ),
    { minLength: 8, maxLength: 20 },
  );
  const holds = async (turn) => {
    const user = onAgent([[...turn, { edit: 'last.txt' }, 'Done.']]);
    const { step } = await user.unconfined();
    const log = (await user.ok(['run', 'log', 'last'])).stdout;
    const count = new Set(turn.flatMap(({ update }) => update?.toolCallId ?? [])).size;
    expect([step.status, step.output, step.changedFiles]).toEqual(['succeeded', 'Done.', ['last.txt']]);
    expect([/call other:/g, /(result|error) of other:/g].map((form) => log.match(form)?.length ?? 0)).toEqual([
      count,
      count,
    ]);
  };
  await fc.assert(fc.asyncProperty(moves, holds), { seed: 1, numRuns: 4, endOnFailure: true });
});
