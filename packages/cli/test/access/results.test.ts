import { describe, expect, test } from 'vitest';
import { calls, chatServer } from '../harness/chat-server.ts';
import { newUser } from '../harness/user.ts';

const VERDICT = {
  type: 'object',
  properties: {
    verdict: { enum: ['accept', 'reject'] },
    notes: { type: 'array', items: { $ref: '#/$defs/note' } },
    count: { type: 'integer' },
  },
  required: ['verdict'],
  additionalProperties: false,
  $defs: { note: { type: 'object', properties: { blocking: { type: 'boolean' } }, additionalProperties: false } },
};
const submit = (data) => calls(['submit', data]);

async function ready(replies, schema = VERDICT) {
  const user = newUser();
  const server = await chatServer(...replies);
  user.agentOn(server.url);
  user.write('schema.json', schema);
  return {
    user,
    server,
    run: (...args) => user.run(['task', 'agent', 'go', '--output-schema', 'schema.json', ...args]),
  };
}

describe('--output-schema', () => {
  test('errors go back for repair, and stdout is then the data alone, whatever the tool list', async () => {
    const { server, run } = await ready([
      { text: '{"verdict":"reject"}', ...calls(['ls', {}]) },
      submit({ verdict: 'maybe' }),
      submit({ verdict: 'accept' }),
    ]);
    expect(await run('--tools', 'ls')).toMatchObject({ exitCode: 0, stdout: '{"verdict":"accept"}\n' });
    expect(server.toolResults()[1]).toContain(
      '/verdict must be equal to one of the allowed values (["accept","reject"])',
    );
    expect(server.offeredTools()).toEqual(['ls', 'give_up', 'submit']);
    expect(server.requests[0].body.tools.at(-1).function.parameters).toEqual(VERDICT);
    expect(server.requests[0].body.response_format).toBeUndefined();
  });

  test.each([
    ['bad data', submit({ extra: 1 })],
    ['prose', 'Looks fine.'],
    ['silence', ' '],
  ])('%s is exit 1 after three repairs, with nothing on stdout', async (_name, reply) => {
    const { user, server, run } = await ready([reply]);
    expect(await run()).toMatchObject({ exitCode: 1, stdout: '' });
    expect(server.requests).toHaveLength(4);
    expect((await user.json(['run', 'status', 'last'])).steps[0]).toMatchObject({
      data: null,
      failure: { kind: 'schema' },
    });
  });

  test('repairs count against the turn limit', async () => {
    const { server, run } = await ready(['Prose.']);
    expect(await run('--max-turns', '2')).toMatchObject({ exitCode: 3, stdout: '' });
    expect(server.requests).toHaveLength(2);
  });

  test('valid JSON given as the answer is taken, with one result event', async () => {
    const { run } = await ready(['```json\n{"verdict": "accept"}\n```']);
    const events = (await run('--events')).stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(events.filter(({ type }) => type === 'result').map(({ data }) => data)).toEqual([{ verdict: 'accept' }]);
    expect(events.at(-1).record.steps[0].data).toEqual({ verdict: 'accept' });
  });

  test.each([
    [{ type: 'array', items: { type: 'integer' } }, [1, 2]],
    [
      {
        $schema: 'http://json-schema.org/draft-07/schema#',
        type: 'array',
        items: [{ type: 'string', format: 'date' }],
      },
      ['2027-01-02'],
    ],
    [{ anyOf: [{ type: 'boolean' }, { type: 'null' }] }, null],
  ])('a result that is no object, as of %j, is submitted inside one', async (schema, result) => {
    const { server, run } = await ready([submit({ result })], schema);
    expect(await run()).toMatchObject({ exitCode: 0, stdout: `${JSON.stringify(result)}\n` });
    expect(server.requests[0].body.tools.at(-1).function.parameters).toMatchObject({
      type: 'object',
      required: ['result'],
    });
  });

  test('can be stored on a subagent, from a file saved on Windows', async () => {
    const { user } = await ready(
      [submit({ verdict: 'reject' })],
      `\ufeff${JSON.stringify(VERDICT, null, 1).replaceAll('\n', '\r\n')}`,
    );
    await user.ok(['subagent', 'save', 'agent', 'p', 'manual', 'Judge.', '--output-schema', 'schema.json']);
    user.write('schema.json', 'gone');
    expect((await user.task()).step.data).toEqual({ verdict: 'reject' });
  });

  test.each([
    ['{"type": "object",}', [], 'line 1: not valid JSON'],
    [[], [], 'must be a JSON Schema object'],
    [{ type: 'objet' }, [], "can't be used"],
    [{ type: 'object', requird: ['a'] }, [], 'requird'],
    [{ $ref: 'http://127.0.0.1:1/schema.json' }, [], "can't resolve"],
    [VERDICT, ['--fail-on', 'verdict=reject'], 'POINTER=VALUE'],
    [VERDICT, ['--fail-on', '/verdikt=reject'], 'allows nothing at /verdikt'],
    [VERDICT, ['--fail-on', '/verdict=rejected'], "doesn't allow rejected"],
    [VERDICT, ['--fail-on', '/count/0=1'], 'allows nothing'],
    [VERDICT, ['--fail-on', '/notes/0/blocking=yes'], "doesn't allow yes"],
  ])('%j with %j is exit 2 before any request', async (schema, args, cause) => {
    const { server, run } = await ready(['ok'], schema);
    expect(await run(...args)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(cause) });
    expect(server.requests).toEqual([]);
  });
});

describe('--fail-on', () => {
  const data = { verdict: 'reject', notes: [{ blocking: true }] };

  test.each([
    ['/verdict=reject', 1],
    ['C:/Program Files/Git/verdict=reject', 1],
    ['/verdict=accept', 0],
    ['/notes/0/blocking=true', 1],
    ['/notes/0/blocking=false', 0],
    ['/count=0', 1],
  ])('%s is exit %i, and the data is printed', async (gate, exitCode) => {
    const { run } = await ready([submit(data)]);
    expect(await run('--fail-on', gate)).toMatchObject({ exitCode, stdout: `${JSON.stringify(data)}\n` });
  });

  test('needs a schema', async () => {
    const { user } = await ready(['ok']);
    expect(await user.run(['task', 'agent', 'go', '--fail-on', '/a=b'])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('--output-schema'),
    });
  });
});

describe('--check', () => {
  const check = (command) => ['--no-sandbox', '--check', command];

  test('a failure goes back to the agent, and exit 0 means that it passed last', async () => {
    const { user, server } = await ready(['Done.', calls(['write', { path: 'fixed', content: '' }]), 'Now done.']);
    expect(await user.task(check('test -e fixed || { echo "not fixed"; exit 7; }'))).toMatchObject({
      exitCode: 0,
      record: { output: 'Now done.' },
    });
    expect(server.requests[1].body.messages.at(-1).content).toMatch(/exit code 7[\s\S]*\n\nnot fixed/);
  });

  test.each([
    [check('false'), 'exit code 1'],
    [[...check('sleep 60'), '--check-timeout', '0.1'], "didn't end within 0.1 s"],
  ])('%j is exit 1 after three repairs', async (args, cause) => {
    const { user, server } = await ready(['Done.']);
    expect(await user.task(args)).toMatchObject({
      exitCode: 1,
      step: { failure: { kind: 'check', message: expect.stringContaining(cause) } },
    });
    expect(server.requests).toHaveLength(4);
  });

  test('is not run for an agent that gave up, and holds data back until it passes', async () => {
    const { user, run } = await ready([calls(['give_up', { reason: 'No.' }]), submit({ verdict: 'accept' })]);
    expect((await user.task(check('touch ran'))).step.failure.kind).toBe('gave_up');
    expect(await run(...check('test -e ran'))).toMatchObject({ exitCode: 1, stdout: '' });
  });
});
