import { describe, expect, test } from 'vitest';
import { httpError } from '../harness/chat-server.ts';
import { PROTOCOLS, toolCall } from '../harness/protocol-server.ts';
import { newUser } from '../harness/user.ts';
import { failOver, historyOf, strictServer } from '../models/strict-server.ts';

const WINDOW = 6000;
const DONE = { content: 'Done.' };
const lines = (name, count) =>
  Array.from({ length: count }, (_, line) => `${name} has this as its line ${line}\n`).join('');
const reading = (path) => ({ reasoning: 'Hmm.', toolCalls: [toolCall('read', { path })] });
const writing = (path) => ({ reasoning: 'Hmm.', toolCalls: [toolCall('write', { path, content: lines(path, 100) })] });
const FILES = Array.from({ length: 14 }, (_, index) => `f${index}.txt`);

async function run(user, ...args) {
  const result = await user.run(['task', 'agent', 'Do the job.', '--tools', 'read,write', '--events', ...args]);
  const events = JSON.parse(`[${result.stdout.trim().split('\n').join()}]`);
  return { ...result, of: (type) => events.filter((event) => event.type === type) };
}

async function setUp(protocol, replies, settings = {}, options = {}) {
  const user = newUser();
  const server = await strictServer(protocol, [...replies, DONE], { window: WINDOW, ...options });
  user.agentOn(server.url, { 'reasoning.enabled': true, 'prompt-caching': '5m', ...settings }, server.fields);
  for (const file of FILES) user.write(file, lines(file, 80));
  user.write('big.txt', lines('big', 1500));
  return { user, server };
}

/** How many requests are not the one before with more messages, byte for byte. */
function breaksIn(requests) {
  return requests.slice(1).filter(({ raw }, index) => {
    const before = requests[index];
    const history = JSON.stringify(historyOf(before.body));
    const end = before.raw.indexOf(history) + history.length - 1;
    return !raw.startsWith(before.raw.slice(0, end)) || !raw.endsWith(before.raw.slice(end));
  }).length;
}

function expectBriefKept(server) {
  expect(server.refusals).toEqual([]);
  for (const { raw } of server.turns) expect(raw).toMatch(/^(?=.*Be brief\.)(?=.*Do the job\.)/);
}

describe.each(Object.keys(PROTOCOLS))('%s', (protocol) => {
  test('trims old results near the window, seldom, and otherwise only adds to the request', async () => {
    const { user, server } = await setUp(protocol, FILES.map(reading), {
      'context-limit': WINDOW,
      'prompt-caching': '1h',
    });
    const { exitCode, of } = await run(user);
    expectBriefKept(server);
    expect([exitCode, server.overflows, server.summaries, of('warning')]).toEqual([0, [], [], []]);
    expect(of('compaction').length).toBeOneOf([1, 2, 3]);
    expect(breaksIn(server.turns)).toBe(of('compaction').length);
    for (const [index, file] of FILES.entries())
      expect(server.turns[index + 1].raw).toContain(`${file} has this as its line 40`);
    expect(server.turns.at(-1).raw).not.toContain('f0.txt has this as its line 40');
    expect((await user.ok(['run', 'log', of('run_end')[0].runId])).stdout).toContain('f0.txt has this as its line 40');
  });

  test('summarises when trimming is not enough, without using a turn', async () => {
    const { user, server } = await setUp(protocol, FILES.map(writing), { 'context-limit': WINDOW });
    const { exitCode, of } = await run(user, '--max-turns', '15');
    expectBriefKept(server);
    expect([exitCode, server.overflows, of('reply').length]).toEqual([0, [], 15]);
    expect(server.summaries[0].raw).toMatch(/Do the job.*f0\.txt/);
    expect(server.summaries[1].raw).toContain('Notes so far.');
    expect(server.turns.at(-1).raw).toContain('Notes so far.');
    expect(server.turns.at(-1).raw).not.toContain('f0.txt');
    expect(breaksIn(server.turns)).toBe(of('compaction').length);
  });

  test('cuts a latest result that overflows a window it was not told of', async () => {
    const { user, server } = await setUp(protocol, [reading('big.txt'), reading('f0.txt')]);
    const { exitCode, of } = await run(user);
    expectBriefKept(server);
    expect([exitCode, of('compaction')[0].cause]).toEqual([0, 'overflow']);
    expect(server.turns[1].raw).toMatch(/big has this as its line 20.*errand cut this result/);
  });
});

test('learns the window from the first overflow', async () => {
  const { user, server } = await setUp('chat', [...FILES, ...FILES].map(reading));
  const { exitCode, of } = await run(user);
  expect([exitCode, server.overflows.length]).toEqual([0, 1]);
  expect(
    of('compaction')
      .slice(0, 2)
      .map(({ cause }) => cause),
  ).toEqual(['overflow', 'threshold']);
});

test('compression-threshold moves the point at which it compacts', async () => {
  const { user, server } = await setUp(
    'chat',
    FILES.map(reading),
    { 'context-limit': 10 * WINDOW, 'compression-threshold': 0.1 },
    { window: 1.1 * WINDOW },
  );
  const { exitCode, of } = await run(user);
  expect([exitCode, server.overflows, of('compaction')[0].cause]).toEqual([0, [], 'threshold']);
});

test('goes on with a list of its calls when the summary fails', async () => {
  const { user, server } = await setUp(
    'chat',
    FILES.map(writing),
    { 'context-limit': WINDOW },
    { summary: httpError(400) },
  );
  const { exitCode, of } = await run(user);
  expect(exitCode).toBe(0);
  expect(of('warning')[0].message).toContain('could not be summarised');
  expect(server.turns.at(-1).raw).toContain('You called write');
});

test('summarises a latest reply that is too large itself', async () => {
  const huge = { toolCalls: [toolCall('write', { path: 'new.txt', content: lines('new', 1500) })] };
  const { user, server } = await setUp('anthropic', [huge]);
  expect((await run(user)).exitCode).toBe(0);
  expectBriefKept(server);
  expect(historyOf(server.turns[1].body)).toHaveLength(1);
});

test('a task that is too large by itself is exit 4, after one request', async () => {
  const { user, server } = await setUp('chat', []);
  const { exitCode, step } = await user.task(['--input', 'big.txt']);
  expect([exitCode, step.failure.kind, server.overflows.length]).toEqual([4, 'context_overflow', 1]);
});

test('gives up on a server that calls everything an overflow', async () => {
  const overflow = httpError(400, { code: 'context_length_exceeded' });
  const { user, server } = await setUp('chat', [reading('f0.txt'), ...Array(9).fill(overflow)]);
  const { exitCode, step } = await user.task();
  expect([exitCode, step.failure.kind]).toEqual([4, 'context_overflow']);
  expect(server.turns.length).toBeLessThanOrEqual(6);
});

test('fits the history to a smaller member that takes over', async () => {
  const { user, server } = await setUp(
    'chat',
    [...FILES.map(reading), httpError(401)],
    { 'context-limit': 100_000 },
    { window: 100_000 },
  );
  const small = await strictServer('anthropic', [DONE], { window: WINDOW });
  user.profile('small', small.url, {}, small.fields);
  failOver(user, 'p', 'small');
  expect((await run(user)).exitCode).toBe(0);
  expect(breaksIn(server.turns)).toBe(0);
  expectBriefKept(small);
});

test('a run that was compacted records whole, and plays without compacting', async () => {
  const { user } = await setUp('chat', FILES.map(writing), { 'context-limit': WINDOW });
  expect((await run(user, '--record', 'run.jsonl')).of('compaction')).not.toEqual([]);
  for (const file of FILES) user.write(file, lines(file, 80));
  const ephemeralSettings = { 'context-limit': 1000 };
  user.profile('p', '', {}, { provider: 'replay', model: `${user.project}/run.jsonl`, ephemeralSettings });
  const { exitCode, of } = await run(user);
  expect([exitCode, of('reply').length, of('compaction')]).toEqual([0, 15, []]);
});

test('a resume goes on from its compaction, byte for byte', async () => {
  const { user, server } = await setUp('chat', FILES.map(writing), { 'context-limit': WINDOW });
  const first = await run(user, '--max-turns', '9');
  expect([first.exitCode, server.summaries.length > 0]).toEqual([3, true]);
  const { stdout } = await user.ok(['run', 'resume', first.of('run_end')[0].runId, '--events']);
  expectBriefKept(server);
  expect([server.overflows, server.turns.length]).toEqual([[], 15]);
  expect(server.turns[9].raw).toContain('Notes so far.');
  expect(breaksIn(server.turns)).toBe(first.of('compaction').length + stdout.split('"type":"compaction"').length - 1);
});
