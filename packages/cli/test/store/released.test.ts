import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { byTask, chatServer } from '../harness/chat-server.ts';
import { hasTerminal, onTerminal } from '../harness/terminal.ts';
import { newUser } from '../harness/user.ts';
import { filesIn, obedient } from '../isolation/checkout.ts';
import { newHost } from '../mcp/host.ts';
import { isSkipped, network, until } from '../remote/network.ts';
import { sandboxTest } from '../sandbox/shell.ts';
import { layOut } from './samples.ts';

async function upgraded(sample, answer = () => 'Done.') {
  const user = newUser();
  const server = await chatServer(byTask(answer));
  return { user, server, ids: layOut(user, sample, { url: server.url }) };
}

/** What these commands print. All must succeed. */
async function printed(user, ...commands) {
  const { exitCode, stdout, stderr } = await user.script(commands.flat().join('\n'));
  expect(exitCode, stderr).toBe(0);
  return stdout;
}

/** Opens each run in every view, and checks that its logs give the summary that was stored. */
async function expectToOpen(user, ids) {
  const summaryOf = (id) => join(user.store, 'runs', id, 'run.json');
  const ended = ids.map((id) => JSON.parse(user.read(summaryOf(id)))).filter(({ status }) => status !== 'running');
  const views = (id) => [`/run status ${id}`, `/run log ${id}`, `/run report ${id} --out -`];
  const shown = await printed(user, ids.flatMap(views));
  for (const { runId } of ended) rmSync(summaryOf(runId));
  const rebuilt = await printed(
    user,
    ended.map(({ runId }) => `/run status ${runId} --json`),
  );
  expect(rebuilt.split(/^(?=\{)/m).map((text) => JSON.parse(text))).toMatchObject(ended);
  return shown;
}

test('a store from 0.1.0 opens whole, and its runs resume and undo', async () => {
  const { user, server } = await upgraded('0.1.0/store');
  const listed = await user.script('/profile list\n/subagent list\n/key list\n/auth status\n/run list');
  expect([listed.exitCode, listed.stderr]).toEqual([0, '']);
  for (const name of ['both', 'second', 'work', 'local', 'writer', 'team', 'spare', 'partial', 'succeeded'])
    expect(listed.stdout).toContain(name);
  expect((await user.ok(['run', 'log', '0mye8tve'])).stdout).toContain('Write it again.');

  expect(await user.json(['run', 'resume', '0mye8tv9', '--max-turns', '2'])).toMatchObject({ output: 'Done.' });
  await user.ok(['task', 'local', 'go', '--profile', 'second']);
  expect(server.requests.map(({ headers }) => headers.authorization)).toEqual([
    'Bearer sample-key-0123456789',
    'Bearer sample-bucket-0123456789',
  ]);
  expect(server.requests[0].body.messages[3]).toMatchObject({ role: 'tool', content: 'Wrote note.txt.' });

  await user.ok(['run', 'undo', '0mye8tv9']);
  expect(user.read('note.txt')).toBe('old\n');
});

test('isolated work from 0.1.0 is shown, applied once and resumed, after a merge that was cut off', async () => {
  const { user, ids } = await upgraded('0.1.0/isolation');
  const [merged, kept, unfinished, conflicting, overlaid] = ids;
  await expectToOpen(user, ids);
  const shown = await printed(user, '/worktrees --list', `/run diff ${kept}`, `/run diff ${conflicting}`);
  expect(shown).toMatch(/kept[\s\S]*conflict[\s\S]*b\/a\n.*\n-old\n\+new[\s\S]*\+theirs/);

  rmSync(join(user.project, 'merged'));
  expect(['a', 'b'].map(user.read)).toEqual(['new\n', 'old\n']);
  expect((await user.run(['run', 'apply', conflicting])).exitCode).toBe(5);
  expect(['a', 'b'].map(user.read)).toEqual(['old\n', 'old\n']);

  const resumes = [unfinished, overlaid].map((id) => `/run resume ${id} --max-turns 2`);
  await printed(user, `/run apply ${merged}`, `/run apply ${kept}`, resumes, '/worktrees --prune-all --yes');
  expect(filesIn(user.project)).toEqual({
    '.gitignore': 'deps\n',
    a: 'new\n',
    b: 'new\n',
    c: 'mine\n',
    'deps/0': 'lent\n',
    unfinished: 'unfinished\n',
    overlaid: 'overlaid\n',
  });
});

test('a plan, a batch and a killed delegation from 0.1.0 go on from where they were', async () => {
  const { user, server, ids } = await upgraded('0.1.0/plans', (task) => `Did ${task}`);
  const [plan, batch, delegation] = ids;
  expect(await expectToOpen(user, ids)).toMatch(/skipped[\s\S]*Check two[\s\S]*interrupted[\s\S]*Look\./);
  const resumed = await printed(
    user,
    [plan, batch, delegation].map((id) => `/run resume ${id}`),
  );
  expect(resumed).toMatch(
    /Did After Did Use 2\.[\s\S]*"one".*"Fine\."[\s\S]*"two".*"Did Check two\."[\s\S]*Did Lead\./,
  );
  const tasks = server.requests.map(({ body }) => body.messages[1].content);
  expect(tasks).toEqual(['Use 2.', 'After Did Use 2.', 'Check two.', 'Look.', 'Lead.']);
});

test('an archived run from 0.1.0 is kept and undone, and its recording plays', async () => {
  const { user, ids } = await upgraded('0.1.0/plans');
  const tidy = ids[3];
  const before = filesIn(user.project);
  expect(await printed(user, '/run list')).not.toContain(tidy);
  const shown = await printed(
    user,
    '/run prune --older-than 0 --yes',
    '/run list --archived',
    `/run diff ${tidy}`,
    `/run undo ${tidy}`,
  );
  expect(shown).toMatch(new RegExp(`${tidy}[\\s\\S]*-junk`));
  expect([user.read('old'), user.read('junk'), existsSync(join(user.project, 'sub'))]).toEqual([
    'old\n',
    'junk\n',
    false,
  ]);
  await user.ok(['task', 'agent', 'Tidy.', '--profile', 'recorded']);
  expect(filesIn(user.project)).toEqual(before);
});

test('a history that 0.1.0 compacted goes on from its summary', async () => {
  const { user, server, ids } = await upgraded('0.1.0/compacted');
  await expectToOpen(user, ids);
  await user.ok(['run', 'resume', 'last']);
  expect(server.requests.map(({ raw }) => raw)).toEqual([expect.stringContaining('The files were all alike.')]);
});

test("a follow-up to an ACP run from 0.1.0 loads the agent's session", async () => {
  const { user, ids } = await upgraded('0.1.0/acp');
  user.write(join(user.home, 'script.json'), { turns: [['Second.']] });
  await expectToOpen(user, ids);
  expect((await user.ok(['run', 'resume', 'last', 'And now?'])).stdout).toBe('Second.\n');
  expect(user.read(join(user.home, 'heard.jsonl'))).not.toContain('First.');
});

test("a worker's branch from 0.1.0 is shown and applied", async () => {
  const { user, ids } = await upgraded('0.1.0/remote');
  await expectToOpen(user, ids);
  expect(await printed(user, `/run diff ${ids[0]}`, `/run apply ${ids[0]}`)).toContain('+remote');
  expect(user.read('b.txt')).toBe('remote\n');
});

test.skipIf(isSkipped)("a worker's run from 0.1.0 takes a follow-up", async () => {
  const { caller, model, worker } = await network('Second.');
  const [, id] = layOut(caller, '0.1.0/remote');
  await worker('one', [], '15');
  expect((await caller.ok(['run', 'resume', id, 'And now?'])).stdout).toBe('Second.\n');
  expect(model.requests[0].raw).toContain('First.');
});

test("logins, backoffs, teams and the MCP server's agents and modes from 0.1.0 still hold", async () => {
  const { user, server, ids } = await upgraded('0.1.0/services');
  const shown = await printed(user, '/auth status', '/profile status pair');
  expect(shown).toMatch(/job[\s\S]*next p\n.*busy +backing off.*Slow down/);
  await user.task(['--profile', 'p', '--team', 'cheap']);
  expect(server.requests[0].headers.authorization).toBe('Bearer sample-access-0123456789');

  const host = await newHost(user);
  expect(await host.next()).toMatchObject({ id: ids[0], final_output: 'Served.' });
  expect(await host.call('orchestration-mode')).toMatchObject({ orchestration_mode: true });
  expect(await host.call('model-selection-mode')).toMatchObject({ model_selection_mode: 'user-approved-overrides' });
});

test("a day's spending from 0.2.0 still counts, and its run opens", async () => {
  const { user, server, ids } = await upgraded('0.2.0/spending');
  expect(await expectToOpen(user, ids)).toContain('Spent.');
  await user.ok(['set', 'maxCostPerDay', '2']);
  expect((await user.task()).step.failure).toMatchObject({
    kind: 'max_cost',
    message: expect.stringContaining('$2 is spent'),
  });
  expect(server.requests).toEqual([]);
});

sandboxTest(
  "a server's tools from 0.2.0 are offered without starting it, and the sandbox's note is renewed",
  async () => {
    const { user, server } = await upgraded('0.2.0/caches', obedient);
    const env = { SERVER: 'no-such-file.mjs', STARTS: 'starts' };
    expect((await user.ok(['task', 'agent', 'echo hi'], { env })).stdout).toContain('said: hi');
    expect(server.requests[0].raw).toContain('mcp__s__where');
    expect(user.read(join(user.store, 'sandbox-works'))).not.toContain('an earlier boot');
  },
);

test.skipIf(!hasTerminal)("the prompt's history from 0.2.0 is recalled", async () => {
  const { user } = await upgraded('0.2.0/caches');
  const terminal = onTerminal(user, []);
  await terminal.answer('errand> ', '\x1b[A\x1b[A\r');
  await terminal.sees('Be brief.');
});

test("a spare copy from 0.2.0 is taken, and gives a step the project's files", async () => {
  const { user } = await upgraded('0.2.0/spare', obedient);
  const spares = () => readdirSync(join(user.store, 'checkouts'));
  const [old] = spares();
  user.write('b', 'changed\n');
  const { stdout } = await user.ok(['task', 'agent', 'cat a b', '--isolated', '--no-sandbox']);
  expect(stdout).toContain('said: new\nchanged');
  expect(spares()).not.toContain(old);
});

test.skipIf(isSkipped)('a job that 0.2.0 left on the queue is run once, and its run takes the result', async () => {
  const { caller, redis, model, worker } = await network('At last.');
  const [id] = layOut(caller, '0.2.0/queue');
  for (const line of caller.read('../queue.jsonl').trim().split('\n')) await redis.ask(...JSON.parse(line));
  await worker('one', [], '15');
  await until(() => model.requests.length > 0);
  expect((await caller.ok(['run', 'resume', id])).stdout).toBe('At last.\n');
  expect(model.requests.map(({ raw }) => raw)).toEqual([expect.stringContaining('Wait in line.')]);
});
