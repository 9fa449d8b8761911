import { appendFileSync, closeSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { calls, chatServer, httpError, silence } from '../harness/chat-server.ts';
import { ERRAND, newUser } from '../harness/user.ts';

const linesOf = (output) =>
  output
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const WRITE = calls(['write', { path: 'a.txt', content: 'x' }]);

describe('records', () => {
  test('--json prints the record, which /run status and list give again', async () => {
    const user = newUser();
    user.agentOn((await chatServer(WRITE, 'Done.')).url);
    const { record } = await user.task();
    const usage = { inputTokens: 20, outputTokens: 10, costUsd: null };
    expect(record).toMatchObject({ mode: 'single', status: 'succeeded', output: 'Done.', usage });
    expect(record.steps).toMatchObject([
      {
        id: expect.any(String),
        name: expect.stringMatching(/^\w+-\w+$/),
        agent: 'agent',
        status: 'succeeded',
        output: 'Done.',
        data: null,
        turns: 2,
        maxTurns: { value: 1000, source: 'fallback' },
        profile: 'p',
        model: 'm',
        usage,
        task: 'Do the job.',
        cwd: user.project,
        startedAt: expect.any(String),
        endedAt: expect.any(String),
        changedFiles: ['a.txt'],
        denials: [],
        merge: null,
        failure: null,
      },
    ]);
    expect(await user.json(['run', 'status', record.runId.slice(0, -2)])).toEqual(record);
    expect(await user.json(['run', 'list'])).toEqual([{ ...record, steps: undefined }]);
    expect((await user.ok(['run', 'log', record.runId])).stdout).toMatch(
      /Do the job\.[\s\S]*call write[\s\S]*Done\.[\s\S]*exit 0/,
    );

    user.write(join(user.store, 'runs', record.runId, 'run.json'), '{"torn');
    expect(await user.json(['run', 'status', record.runId])).toEqual(record);
  });

  test('events name the step, the agent and the backend, include failover, and match the log', async () => {
    const user = newUser();
    user.profile('down', (await chatServer(httpError(500))).url, { retries: 2 });
    user.profile('up', (await chatServer(WRITE, 'Done.')).url, {}, { model: 'second' });
    user.write(join(user.store, 'profiles/p.json'), {
      type: 'loadbalancer',
      policy: 'failover',
      profiles: ['down', 'up'],
    });
    user.subagent('agent', 'p');
    const events = linesOf((await user.ok(['task', 'agent', 'go', '--events'])).stdout);
    expect(events.map(({ type, backend }) => [type, backend?.profile].join(' ').trim())).toEqual([
      'run_start',
      'step_start down',
      'message down',
      'turn_start down',
      'retry down',
      'failover down',
      'usage up',
      'reply up',
      'tool_start up',
      'tool_end up',
      'turn_start up',
      'usage up',
      'reply up',
      'step_end up',
      'run_end',
    ]);
    for (const event of events.slice(1, -1))
      expect(event).toMatchObject({ step: 'task', agent: 'agent', runId: events[0].runId });
    const { record, ...end } = events.at(-1);
    expect(record.steps[0]).toMatchObject({ profile: 'p', model: 'second' });
    expect(linesOf((await user.ok(['run', 'log', 'last', '--json'])).stdout)).toEqual([...events.slice(0, -1), end]);
    const resumed = await user.script('/run resume last --events\n/run resume last --background');
    expect(resumed.stdout).toBe(`${JSON.stringify({ ...end, record })}\n${record.runId}\n`);
  });

  test.each(['store', 'long'.repeat(30)])(
    'turns are on disk as they happen, and outlive a kill (home %#)',
    async (folder) => {
      const user = newUser();
      const server = await chatServer({ text: 'So far.', ...WRITE }, silence);
      const store = join(user.root, folder);
      const env = { ERRAND_HOME: store };
      await user.script(
        `/profile save model p --provider llama.cpp --model m --base-url ${server.url}\n/subagent save agent p manual x`,
        { env },
      );
      const running = user.run(['task', 'agent', 'go'], { env });
      await expect.poll(() => server.requests, { timeout: 20_000 }).toHaveLength(2);
      const live = await user.json(['run', 'status', 'last'], { env });
      expect(live).toMatchObject({
        status: 'running',
        output: 'So far.',
        steps: [{ turns: 1, changedFiles: ['a.txt'] }],
      });
      running.kill('SIGKILL');
      await running;
      appendFileSync(join(store, 'runs', live.runId, 'task.jsonl'), '{"type":"rep');
      expect(await user.json(['run', 'status', 'last'], { env })).toMatchObject({
        status: 'interrupted',
        output: 'So far.',
        steps: [{ status: 'interrupted', turns: 1 }],
      });
    },
  );
});

describe('output', () => {
  test('stdout has only the result, and stderr plain lines that --quiet removes', async () => {
    const user = newUser();
    user.agentOn((await chatServer(WRITE, 'Done.', WRITE, 'Done.')).url);
    const { stdout, stderr } = await user.ok(['task', 'agent', 'go', '--tools', 'write'], { env: { CI: 'true' } });
    expect(stdout).toBe('Done.\n');
    expect(stderr).toMatch(
      /^run \w+: agent on p\nturn 1: write a.txt\nsucceeded: 2 turns, 20 tokens in, 10 out, [\d.]+ s; changed a.txt\n$/,
    );
    expect(await user.ok(['task', 'agent', 'go', '--tools', 'write', '--quiet'])).toMatchObject({
      stdout: 'Done.\n',
      stderr: '',
    });
  });

  test('a large result reaches a slow reader whole', async () => {
    const user = newUser();
    const answer = 'word '.repeat(400_000);
    user.agentOn((await chatServer(answer)).url);
    const running = user.run(['task', 'agent', 'go', '--json', '--quiet'], { buffer: false });
    running.stdout.pause();
    await expect.poll(() => running.stdout.readableLength, { timeout: 20_000 }).toBeGreaterThan(0);
    await setTimeout(300);
    expect(JSON.parse(await text(running.stdout)).output).toBe(answer);
    expect((await running).exitCode).toBe(0);
  });

  test('a reader that leaves causes no stack trace, and the run is still recorded', async () => {
    const user = newUser();
    user.agentOn((await chatServer('Done.')).url);
    const running = user.run(['task', 'agent', 'go', '--events', '--tools', 'ls', '--quiet'], {
      buffer: { stdout: false },
    });
    running.stdout.destroy();
    expect(await running).toMatchObject({ exitCode: 141, stderr: '' });
    expect((await user.json(['run', 'status', 'last'])).output).toBe('Done.');
  });

  test("a model's text can't drive a terminal or a CI runner, and is exact in JSON and in a file", async () => {
    const user = newUser();
    const answer = '::add-mask::x\n  ::error::y\na ##[error]b ##vso[task.x]\x1b[2J\x9b\rz std::vector\n';
    user.agentOn((await chatServer({ text: answer, ...calls(['ls', { path: '\n::error::\x1b[2J' }]) }, answer)).url);
    const env = { GITHUB_ACTIONS: 'true' };
    const outputs = [
      await user.ok(['task', 'agent', 'go'], { env }),
      await user.ok(['run', 'log', 'last'], { env }),
      await user.task([], { env }),
    ];
    // biome-ignore lint/suspicious/noControlCharactersInRegex: these are what must not appear
    const live = /^\s*::|##\w*\[|[\x1b\x9b\r]/m;
    for (const { stdout, stderr } of outputs) expect(`${stdout}\n${stderr}`).not.toMatch(live);
    expect(outputs[0].stdout).toContain('std::vector');
    expect(outputs[2].record.output).toBe(answer);
    const file = openSync(join(user.project, 'out'), 'w');
    await user.ok(['task', 'agent', 'go'], { env, stdout: file });
    closeSync(file);
    expect(user.read('out')).toBe(answer);
  });
});

test('a run that finds the disk full at its start leaves no record behind', async () => {
  const user = newUser();
  user.agentOn('http://127.0.0.1:1/v1');
  const command = ['-c', 'ulimit -f 0; exec "$@"', 'sh', process.execPath, ERRAND, 'task', 'agent', 'x'];
  const full = await execa('sh', command, { cwd: user.project, env: user.env, extendEnv: false, reject: false });
  expect(full).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("Can't write") });
  expect(await user.ok(['run', 'list', '--json'])).toMatchObject({
    stdout: '[]\n',
    stderr: expect.not.stringContaining('damaged'),
  });
});
