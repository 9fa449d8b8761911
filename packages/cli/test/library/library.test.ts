import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { byTask, calls, chatServer, silence } from '../harness/chat-server.ts';
import { newUser, REPOSITORY } from '../harness/user.ts';

const LIBRARY = join(REPOSITORY, 'dist/library.cjs');
const { openErrand, UsageError } = createRequire(import.meta.url)(LIBRARY);

async function ready(replies, options = {}) {
  const user = newUser();
  const server = await chatServer(...replies);
  const errand = await openErrand({ cwd: user.project, env: user.env, ...options });
  await errand.profiles.saveModel('p', { provider: 'openai-compatible', model: 'm', baseUrl: server.url });
  await errand.subagents.save('agent', { profile: 'p', prompt: 'Be brief.', tools: ['read'] });
  return { user, server, errand };
}

test('importing it leaves nothing behind', async () => {
  const user = newUser();
  const state =
    'JSON.stringify([process.eventNames(), Object.keys(globalThis), process.exitCode, process.getActiveResourcesInfo().filter((name) => !name.includes("Req"))])';
  const program = `const before = ${state}; require(${JSON.stringify(LIBRARY)}); const after = ${state}; console.log(before === after || after);`;
  expect(await execa(process.execPath, ['-e', program], { env: user.env, all: true })).toMatchObject({ all: 'true' });
  expect(await user.json(['run', 'list'])).toEqual([]);
});

test("no chunk that it may load starts the CLI in the caller's process", async () => {
  const user = newUser();
  const dist = join(REPOSITORY, 'dist');
  const chunks = readdirSync(dist).filter((name) => name.endsWith('.cjs') && name !== 'errand.cjs');
  const program = user.write(
    'load.cjs',
    chunks.map((name) => `require(${JSON.stringify(join(dist, name))});`).join(''),
  );
  const result = await execa(process.execPath, [program, '--version'], { env: user.env, all: true, reject: false });
  expect(result).toMatchObject({ exitCode: 0, all: '' });
});

test("a task streams its events, uses the caller's tools, and is a run like any other", async () => {
  const { user, server, errand } = await ready([
    calls(['add', { a: 'x' }], ['add', { a: 2 }], ['fail', {}]),
    calls(['submit', { sum: 3 }]),
  ]);
  const customTools = {
    add: {
      description: 'Adds one.',
      parameters: { type: 'object', properties: { a: { type: 'integer' } } },
      readOnly: true,
      run: ({ a }) => ({ sum: a + 1 }),
    },
    fail: { description: 'Fails.', parameters: { type: 'object' }, run: () => Promise.reject(new Error('No luck.')) },
  };
  const run = errand.task('agent', 'Add.', {
    customTools,
    inputs: [{ name: 'note', content: 'Hi.' }],
    outputSchema: { type: 'object' },
  });
  const events = [];
  for await (const event of run.events()) events.push(event);
  const record = await run;
  expect(record.steps[0].data).toEqual({ sum: 3 });
  expect(server.toolResults()).toEqual([expect.stringContaining('/a must be integer'), '{"sum":3}', 'No luck.']);
  expect(events.map(({ seq }) => seq)).toEqual([...events.keys()]);
  expect(await user.json(['run', 'status', 'last'])).toEqual(JSON.parse(JSON.stringify(record)));
});

test('the permission mode holds for custom tools', async () => {
  const { errand } = await ready([
    byTask((_task, messages) => (messages.length === 2 ? calls(['deploy', {}]) : 'Done.')),
  ]);
  let deployed = 0;
  const customTools = { deploy: { description: 'Deploys.', parameters: { type: 'object' }, run: () => deployed++ } };
  for (const options of [
    { permissions: 'read-only' },
    { permissions: 'ask' },
    { permissions: 'ask', approve: () => true },
  ])
    await errand.task('agent', 'go', { customTools, ...options });
  expect(deployed).toBe(1);
});

test('an abort interrupts a run, even in a tool that ignores it, and it resumes', async () => {
  const stop = new AbortController();
  const { errand } = await ready([calls(['hang', {}]), 'Done.']);
  const customTools = {
    hang: { description: 'Hangs.', parameters: { type: 'object' }, run: () => new Promise(() => stop.abort()) },
  };
  const { status, runId } = await errand.task('agent', 'go', { signal: stop.signal, customTools });
  expect([status, (await errand.resume(runId)).output]).toEqual(['interrupted', 'Done.']);
});

test('it runs plans and batches', async () => {
  const { errand } = await ready([byTask((task) => `<${task}>`)]);
  expect((await errand.plan({ agent: 'agent', chain: [{ task: 'a' }, { task: '{previous}' }] })).output).toBe('<<a>>');
  expect((await errand.batch('agent', '{item}', ['a\nb', { c: 1 }])).steps.map(({ output }) => output)).toEqual([
    '<a\nb>',
    '<{"c":1}>',
  ]);
});

test('a fault in the request is a UsageError, and a delete needs agreement', async () => {
  const { user, errand } = await ready([silence]);
  await expect(errand.task('nobody', 'go')).rejects.toBeInstanceOf(UsageError);
  await expect(errand.task('nobody', 'go').events()[Symbol.asyncIterator]().next()).rejects.toThrow('Unknown subagent');
  await expect(errand.task('agent', 'go', { customTools: { read: {} } })).rejects.toThrow("can't name a custom tool");
  await expect(errand.subagents.delete('agent')).rejects.toThrow('confirm');
  await (await openErrand({ cwd: user.project, env: user.env, confirm: () => true })).subagents.delete('agent');
  expect(await errand.subagents.list()).toEqual([]);
});

test('an option that is unknown or of the wrong type is refused, and nothing runs', async () => {
  const { user, server, errand } = await ready(['Done.']);
  const task = (options) => () => errand.task('agent', 'go', options);
  for (const [call, message] of [
    [task({ permission: 'read-only' }), 'Did you mean "permissions"?'],
    [task({ dryRun: true }), 'Unknown option "dryRun"'],
    [task({ noSandbox: 'false' }), 'noSandbox must be of type boolean'],
    [task({ deny: 'write' }), 'deny must be of type array'],
    [task({ inputs: [{ name: 'note' }] }), 'inputs.0.content is missing'],
    [task(null), 'must be an object'],
    [task({ customTools: { add: { run() {} } } }), 'must be a schema'],
    [task({ customTools: { add: { parameters: { type: 'object' } } } }), 'needs a function'],
    [() => errand.plan({ agent: 'agent', task: 'go' }, { max_turns: 1 }), 'Unknown option "max_turns"'],
    [() => errand.resume('last', { tools: ['read'] }), 'Unknown option "tools"'],
    [() => errand.profiles.saveModel('q', { provider: 'openai', model: 'm', baseURL: server.url }), '"baseUrl"'],
    [() => errand.subagents.save('b', { profile: 'p', prompt: 'Look.', readOnly: true }), 'Unknown option "readOnly"'],
    [() => errand.task('agent', 5), 'The goal must be a string, not number.'],
    [() => errand.runs.status(), 'The run id must be a string, not undefined.'],
    [() => errand.batch('agent', '{item}', ['a', undefined]), 'index 1 is not a JSON value'],
    [() => openErrand({ cwd: join(user.project, 'nowhere'), env: user.env }), 'is not a folder'],
    [() => openErrand({ folder: user.project, env: user.env }), 'Unknown option "folder"'],
  ])
    await expect(call()).rejects.toMatchObject({ name: 'UsageError', message: expect.stringContaining(message) });
  expect(server.requests).toEqual([]);
});

test('an undefined option lifts no restriction of a resumed run, and only true is a yes', async () => {
  const reply = byTask((_task, messages) => (messages.at(-1).role === 'tool' ? 'Done.' : calls(['deploy', {}])));
  const { errand } = await ready([reply], { confirm: () => 'no' });
  let deployed = 0;
  const customTools = { deploy: { description: 'Deploys.', parameters: { type: 'object' }, run: () => deployed++ } };
  const { runId } = await errand.task('agent', 'go', { customTools, permissions: 'ask', approve: () => 'no' });
  const { steps } = await errand.resume(runId, { customTools, message: 'Again.', permissions: undefined });
  expect([deployed, steps[0].denials.length]).toEqual([0, 2]);
  await expect(errand.subagents.delete('agent')).rejects.toThrow('Nothing was changed');
});
