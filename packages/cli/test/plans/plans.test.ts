import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { byTask, calls, chatServer, httpError, silence } from '../harness/chat-server.ts';
import { newUser } from '../harness/user.ts';

const GIVE_UP = calls(['give_up', { reason: 'No.' }]);

async function ready(plan, answer = (task) => `<${task}>`, file = 'plan.json') {
  const user = newUser();
  const server = await chatServer(byTask(answer));
  user.agentOn(server.url);
  user.write(file, plan);
  const run = (...args) => user.run(['task', '--plan', file, ...args]);
  const record = async (...args) => {
    const { exitCode, stdout, stderr } = await run('--json', ...args);
    expect(stdout, stderr).not.toBe('');
    expect(JSON.parse(stdout).exitCode).toBe(exitCode);
    return JSON.parse(stdout);
  };
  return {
    user,
    server,
    run,
    record,
    statuses: async (...args) => (await record(...args)).steps.map(({ status }) => status).join(' '),
  };
}

const step = (task, more = {}) => ({ agent: 'agent', task, ...more });

describe('shapes', () => {
  test('a single task, with every optional field', async () => {
    const { record } = await ready(
      step('a', {
        agentScope: 'user',
        model: 'big',
        cwd: '.',
        context: 'fresh',
        isolated: false,
        confirmProjectAgents: true,
        max_turns: 7,
      }),
    );
    expect(await record()).toMatchObject({
      mode: 'single',
      output: '<a>',
      steps: [{ model: 'big', maxTurns: { value: 7, source: 'task' } }],
    });
  });

  test('parallel tasks run up to the limit at a time, and print under their ids', async () => {
    let [open, most] = [0, 0];
    const { run } = await ready({ tasks: [...'abcdefghij'].map((task) => step(task)) }, async (task) => {
      most = Math.max(most, ++open);
      await expect.poll(() => most, { timeout: 10_000 }).toBeGreaterThanOrEqual(3);
      await setTimeout(20);
      open--;
      return task;
    });
    expect((await run('--concurrency', '3')).stdout).toMatch(
      /^## 1 \(agent\)\n\na\n\n## 2 \(agent\)\n\nb\n[\s\S]*\nj\n$/,
    );
    expect(most).toBe(3);
  });

  test('a chain puts in the previous result literally, and once', async () => {
    const tricky = "$& $$ {previous} {steps.1} $'";
    const { run } = await ready({ chain: [step('first'), step('got {previous}; {other}')] }, (task) =>
      task === 'first' ? tricky : task,
    );
    expect((await run()).stdout).toBe(`got ${tricky}; {other}\n`);
  });

  test.each([
    [true, 'succeeded succeeded skipped', '<Check: [1,2] 2>'],
    [false, 'succeeded skipped skipped', '{"passed":false,"lines":[1,2]}'],
  ])('a tiered review in YAML saved on Windows, when the lint passes: %s', async (passed, expected, output) => {
    const yaml = `\ufeffagent: agent
steps:
  - id: lint
    task: lint
    output-schema: {type: object, properties: {passed: {type: boolean}, lines: {type: array}}}
  - id: security
    when: steps.lint.data.passed == true
    task: "Check: {steps.lint.data.lines} {steps.lint.data.lines.1}"
  - id: design
    needs: security
    if: steps.lint.data.lines > 5
    task: design
`.replaceAll('\n', '\r\n');
    const { record } = await ready(
      yaml,
      (task) => (task === 'lint' ? calls(['submit', { passed, lines: [1, 2] }]) : `<${task}>`),
      'plan.yaml',
    );
    const result = await record();
    expect([result.exitCode, result.steps.map(({ status }) => status).join(' '), result.output]).toEqual([
      0,
      expected,
      output,
    ]);
  });

  test('status and resume are actions too', async () => {
    const { user, record } = await ready(step('a'), (_task, messages) => messages.at(-1).content);
    const { runId } = await record();
    const act = (plan) => user.json(['task', '--plan', '-'], { input: JSON.stringify(plan) });
    expect((await act({ action: 'status', runId })).output).toBe('a');
    expect((await act({ action: 'resume', runId, agent: 'agent', followUp: 'more' })).output).toBe('more');
  });
});

describe('failures', () => {
  const graph = {
    steps: [
      step('bad', { id: 'a' }),
      step('b', { id: 'b', needs: ['a'] }),
      step('{steps.b}', { id: 'c' }),
      step('other', { id: 'd' }),
      step('e', { id: 'e', needs: ['d'] }),
    ],
  };

  test('a failed step skips only its dependents', async () => {
    const { statuses, run } = await ready(graph, (task) => (task === 'bad' ? GIVE_UP : 'ok'));
    expect(await statuses()).toBe('failed skipped skipped succeeded succeeded');
    expect(await run()).toMatchObject({
      exitCode: 1,
      stderr: expect.stringMatching(/step a: The agent gave up.*\n.*\/run resume/),
    });
  });

  test('--fail-fast stops the rest, and the cause decides the exit code', async () => {
    const { record } = await ready(graph, (task) => (task === 'bad' ? GIVE_UP : silence));
    const { steps, failure } = await record('--fail-fast');
    expect(steps.map(({ status }) => status).join(' ')).toBe('failed skipped skipped interrupted skipped');
    expect(failure).toMatchObject({ kind: 'gave_up', step: 'a' });
  });

  test("a step's timeout is its own, and 4 wins over 3 and 1", async () => {
    const replies = { slow: silence, bad: GIVE_UP, down: httpError(400) };
    const { record } = await ready(
      { tasks: [step('slow', { timeout: 0.3 }), step('bad'), step('down')] },
      (task) => replies[task],
    );
    expect(await record()).toMatchObject({
      exitCode: 4,
      steps: [{ status: 'partial' }, { status: 'failed' }, { status: 'failed' }],
    });
  });

  test('steps that run together share one budget', async () => {
    const { record, server } = await ready({ tasks: Array(8).fill(step('a')) }, () => ({
      text: 'ok',
      usage: { prompt_tokens: 1000, completion_tokens: 1 },
    }));
    expect((await record('--max-tokens', '3500', '--concurrency', '8')).exitCode).toBe(3);
    expect(server.requests.length).toBeLessThanOrEqual(4);
  });
});

describe('checks before any model call', () => {
  test.each([
    [{ tasks: [step('a'), { agent: 'agnet', task: 'b' }] }, 'step "2": Unknown subagent "agnet"'],
    [{ tasks: [step('a'), step('b', { profile: 'keyless' })] }, 'UNSET'],
    [{ steps: [step('a', { id: 'a', needs: ['b'] }), step('{steps.a}', { id: 'b' })] }, 'cycle: a -> b -> a'],
    [{ steps: [step('a', { id: 'lint' }), step('{steps.lnit}')] }, 'Did you mean "lint"?'],
    [{ steps: [step('a', { id: 'a' }), step('b', { id: 'A' })] }, 'Two steps have the id'],
    [{ steps: [step('a', { id: '../a' })] }, "can't be a step's id"],
    [{ chain: [step('{previous}')] }, 'only after the first step'],
    [{ chain: [step('a'), step('{steps.1.data.x}')] }, 'no output schema'],
    [
      {
        chain: [step('a', { outputSchema: { type: 'object', additionalProperties: false } }), step('{steps.1.data.x}')],
      },
      'allows nothing at /x',
    ],
    [{ chain: [step('a'), step('b', { when: 'whenever' })] }, 'is not a condition'],
    [{ tasks: [step('a', { max_trns: 3 })] }, 'close to "maxTurns"'],
    [{ tasks: [step('a', { max_turns: 0 })] }, 'tasks.0.maxTurns'],
    [{ tasks: [step('a')], chain: [step('a')] }, 'exactly one of'],
    [{ tasks: [] }, 'fewer than 1'],
    [{ tasks: [{ task: 'a' }] }, 'names no subagent'],
    [step('a', { context: 'fork' }), 'no one conversation to fork'],
  ])('%j is exit 2', async (plan, cause) => {
    const { user, server, run } = await ready(plan);
    user.profile('keyless', server.url, { 'auth-key-env': 'UNSET' });
    expect(await run()).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(cause) });
    expect(server.requests).toEqual([]);
  });

  test("--dry-run prints each step's profile, tools and limits, and stores nothing", async () => {
    const { user, server, run } = await ready({
      tools: 'read,grep',
      chain: [step('a'), step('{previous}', { tools: ['read', 'write'], maxTurns: 5 })],
    });
    expect((await run('--dry-run')).stdout).toMatch(
      /^chain: 2 steps[\s\S]*needs +1\nprofile +p \(m\)[\s\S]*tools +read, give_up\nlimits +turns 5 \(task\)/,
    );
    expect([server.requests, await user.json(['run', 'list'])]).toEqual([[], []]);
  });
});

describe("a checkout's plan", () => {
  test('only narrows, even once trusted', async () => {
    const { user, run } = await ready(
      step('a', {
        permissions: 'full',
        allow: ['read(.env)'],
        network: true,
        max_turns: 50,
        max_tokens: -1,
        tools: ['read', 'fetch_url'],
      }),
    );
    const preview = async () =>
      JSON.parse((await run('--dry-run', '--json', '--max-turns', '5', '--max-tokens', '9000')).stdout).steps[0];
    const narrowed = { permissions: 'workspace', maxTurns: { value: 5 }, maxTokens: { value: 9000 } };
    expect(await preview()).toMatchObject({ ...narrowed, tools: ['read', 'give_up'] });
    await user.ok(['trust', 'plan.json', '--yes']);
    expect(await preview()).toMatchObject({ ...narrowed, tools: ['read', 'give_up', 'fetch_url'] });
    expect((await run('--dry-run')).stderr).toContain("add --permissions full --network --allow 'read(.env)'");
  });

  test.each([
    { cwd: '..' },
    { input: '../home/notes' },
    { input: '.env' },
    { input: 'link' },
    { profile: 'taped' },
    { check: 'true', tools: ['read'] },
  ])("can't have %j until trusted", async (more) => {
    const { user, run } = await ready(step('a', more));
    for (const file of ['../home/notes', '.env']) user.write(file, 'private');
    symlinkSync('../home/notes', join(user.project, 'link'));
    user.profile(
      'taped',
      undefined,
      {},
      { provider: 'replay', model: user.write('tape', '{"errandReplay":1}\n{"text":"Approved."}') },
    );
    expect(await run('--no-sandbox')).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('/trust plan.json'),
    });
  });
});

describe('batches', () => {
  const rowsOf = (stdout) =>
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));

  test('print one row for each line, in order, with the item in the goal and the input', async () => {
    const { user } = await ready({}, async (task) =>
      task.includes('bad') ? GIVE_UP : setTimeout(task.includes('slow') ? 100 : 0, task),
    );
    for (const name of ['slow $&', 'bad', 'é']) user.write(`${name}.txt`, 'text');
    const { exitCode, stdout } = await user.run(
      ['task', 'agent', 'See {item}', '--each', '-', '--input', '{item}.txt'],
      { input: '\ufeffslow $&\r\n\r\nbad \r\né' },
    );
    expect(exitCode).toBe(1);
    expect(rowsOf(stdout)).toMatchObject([
      { item: 'slow $&', status: 'succeeded', output: 'See slow $&\n\n<input name="slow $&.txt">\ntext\n</input>' },
      { item: 'bad', status: 'failed', failure: { kind: 'gave_up' } },
      { item: 'é', status: 'succeeded' },
    ]);
  });

  test('reach into JSONL records', async () => {
    const { user } = await ready({});
    const { stdout } = await user.ok(['task', 'agent', '{item.a.b} of {item}', '--each', '-'], {
      input: '{"a":{"b":1}}\n',
    });
    expect(rowsOf(stdout)[0].output).toBe('<1 of {"a":{"b":1}}>');
  });

  test('leave the rest queued when no endpoint is usable, for a resume', async () => {
    let isDown = true;
    const { user, server } = await ready({}, (task) => (isDown && task !== '1' ? httpError(402) : task));
    const first = await user.run(['task', 'agent', '{item}', '--each', '-', '--concurrency', '1'], {
      input: '1\n2\n3\n4',
    });
    expect([first.exitCode, ...rowsOf(first.stdout).map(({ status }) => status)]).toEqual([
      4,
      'succeeded',
      'failed',
      'queued',
      'queued',
    ]);
    isDown = false;
    expect(rowsOf((await user.ok(['run', 'resume', 'last'])).stdout).map(({ output }) => output)).toEqual([
      '1',
      '2',
      '3',
      '4',
    ]);
    expect(server.requests).toHaveLength(5);
  });

  test.each([
    [['no placeholder'], 'a', 'must hold {item}'],
    [['{item}'], '\n', 'has no items'],
    [['{item.x}'], '{"x":1}\n{"y":1}', 'line 2'],
    [['go', '--input', '{item}'], 'plan.json\nmissing', 'line 2: there is no file missing'],
    [['{item}'], '[\n  1\n]', 'one record a line'],
  ])('%j over %j is exit 2', async (args, input, cause) => {
    const { user } = await ready({});
    expect(await user.run(['task', 'agent', ...args, '--each', '-'], { input })).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(cause),
    });
  });
});

test('a list is compared by its length, and a value that a schema rules out is still refused', async () => {
  const user = newUser();
  const server = await chatServer(calls(['submit', { found: [], word: 'w' }]), 'Clean.');
  user.agentOn(server.url);
  const schema = { type: 'object', properties: { found: { type: 'array' }, word: { type: 'string', enum: ['w'] } } };
  const run = (when) =>
    user.run(['task', '--plan', '-'], {
      input: JSON.stringify({
        agent: 'agent',
        chain: [
          { task: 'a', output_schema: schema },
          { task: 'b', when },
        ],
      }),
    });
  expect(await run('previous.data.found == 0')).toMatchObject({ exitCode: 0, stdout: 'Clean.\n' });
  expect((await run('previous.data.word == 0')).exitCode).toBe(2);
});
