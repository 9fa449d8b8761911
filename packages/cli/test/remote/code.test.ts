import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { byTask, calls, silence } from '../harness/chat-server.ts';
import { sandboxTest } from '../sandbox/shell.ts';
import { git, isSkipped, KEY, network, PASSWORD, until } from './network.ts';

const read = (path) => ['read', { path }];
const write = (path) => ['write', { path, content: `${path}\n` }];

describe.skipIf(isSkipped)('code on a worker', { timeout: 90_000 }, () => {
  test('starts from the last commit, pushed or not, and comes back as a branch', async () => {
    const { caller, model, origin, shareProject, worker } = await network(
      calls(read('a.txt'), write('b.txt')),
      'Done.',
      calls(read('b.txt'), write('c.txt')),
      'Done.',
    );
    await shareProject();
    const one = await worker('one');
    one.user.write('shop/workers-own.txt', 'private\n');
    caller.write('a.txt', 'committed\n');
    await git(caller.project, 'commit', '-qam', 'Unpushed');
    caller.write('a.txt', 'uncommitted\n');

    const { step, stderr } = await caller.task(['--worker', 'one']);
    expect(step, stderr).toMatchObject({ status: 'succeeded', changedFiles: ['b.txt'], merge: { status: 'kept' } });
    expect(stderr).toContain('uncommitted changes stay behind');
    expect(model.toolResults()[0]).toMatch(/\bcommitted/);
    expect(await git(caller.project, 'status', '--short')).toBe(' M a.txt');
    expect(await git(origin, 'for-each-ref', '--format=%(refname)')).toBe('refs/heads/main');
    expect(await git(origin, 'cat-file', '--batch-all-objects', '--batch')).not.toMatch(/uncommitted|private/);
    expect((await caller.ok(['run', 'diff', 'last'])).stdout).toContain('+b.txt');
    await caller.ok(['run', 'apply', 'last']);

    await caller.ok(['run', 'resume', 'last', 'More.']);
    expect(model.toolResults()[2]).toContain('b.txt');
    await caller.ok(['run', 'apply', 'last']);
    expect(['a.txt', 'b.txt', 'c.txt'].map(caller.read)).toEqual(['uncommitted\n', 'b.txt\n', 'c.txt\n']);
    expect(existsSync(join(one.user.project, 'shop/b.txt'))).toBe(false);
  });

  test('brings back what commands and commits did, and runs only a check that the agent may', async () => {
    const command = 'echo made > c.txt && git add . && git commit -qm Own && echo more > d.txt';
    const { caller, shareProject, worker } = await network(calls(['bash', { command }]), 'Done.');
    await shareProject();
    await worker('one', ['--no-sandbox', '--deny', 'bash(rm *)']);
    const args = ['--worker', 'one', '--no-sandbox', '--check'];
    const { step } = await caller.task([...args, 'test -f d.txt']);
    expect(step).toMatchObject({ status: 'succeeded', changedFiles: ['c.txt', 'd.txt'] });
    expect((await caller.task([...args, 'rm a.txt'])).step.failure.message).toContain('may not run here');
  });

  test.each([
    ["the caller's", []],
    ["the worker's", ['--project', 'shop']],
  ])("hands a step's files to the next in a chain, in %s project", async (_, args) => {
    const answer = (task, { length }) =>
      length > 2 ? 'Done.' : calls(task === 'Write.' ? write('b.txt') : read('b.txt'));
    const { caller, model, shareProject, worker } = await network(byTask(answer));
    await shareProject();
    await worker('one');
    const plan = { agent: 'agent', worker: 'one', chain: [{ task: 'Write.' }, { task: 'Read.' }] };
    await caller.ok(['task', '--plan', '-', ...args], { input: JSON.stringify(plan) });
    expect(model.toolResults()).toEqual([expect.stringMatching(/^\W*1\W+b\.txt|^b\.txt/)]);
  });

  test('starts a project that only the worker has from its default branch, freshly fetched', async () => {
    const { caller, model, origin, shareProject, worker } = await network(
      calls(read('a.txt'), write('b.txt')),
      'Done.',
    );
    await shareProject();
    await worker('one');
    caller.write('a.txt', 'newer\n');
    await git(caller.project, 'commit', '-qam', 'Newer');
    await git(caller.project, 'push', '-q', 'origin', 'HEAD:main');
    const { stderr } = await caller.task(['--worker', 'one', '--project', 'shop'], { cwd: caller.home });
    expect(model.toolResults()[0]).toContain('newer');
    expect(await git(origin, 'show', `${/git fetch origin (\S+)/.exec(stderr)[1]}:b.txt`)).toBe('b.txt');
    for (const command of ['diff', 'apply']) {
      const said = await caller.run(['run', command, 'last'], { cwd: caller.home });
      expect(said).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('on the remote of "shop"') });
      const advised = /In a clone: (.*), and to apply/.exec(said.stderr)[1];
      expect((await execa('sh', ['-c', advised], { cwd: caller.project })).stdout).toContain('+b.txt');
    }
  });

  test("starts a worker's project from the branch that --base names, and from no other", async () => {
    const { caller, model, shareProject, worker } = await network(calls(read('a.txt')), 'Done.');
    await shareProject();
    await worker('one');
    caller.write('a.txt', 'on the branch\n');
    await git(caller.project, 'commit', '-qam', 'Aside');
    await git(caller.project, 'push', '-q', 'origin', 'HEAD:refs/heads/fix/été');
    const from = (base) => caller.run(['task', 'agent', 'Go.', '--worker', 'one', '--project', 'shop', '--base', base]);
    expect(await from('main~1')).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('name of a branch') });
    expect(await from('gone')).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('refs/heads/gone') });
    expect((await from('fix/été')).exitCode).toBe(0);
    expect([model.requests.length, model.toolResults()]).toEqual([2, [expect.stringContaining('on the branch')]]);
  });

  test('goes on with the turns and files of a worker that was killed', async () => {
    const { caller, model, shareProject, worker } = await network(
      calls(write('b.txt')),
      silence,
      calls(read('b.txt')),
      'Done.',
    );
    await shareProject();
    const one = await worker('one', [], '2');
    const running = caller.task(['--worker', 'any']);
    await until(() => model.requests.length === 2);
    await worker('two', [], '4');
    await one.kill();
    expect((await running).step).toMatchObject({ output: 'Done.', worker: 'two', turns: 3, changedFiles: ['b.txt'] });
    expect(model.toolResults()[1]).toMatch(/^\W*1\W+b\.txt|^b\.txt/);
  });

  test("says when a step can't have the files of those that it needs", async () => {
    const answer = (task, { length }) => (length > 2 ? 'Done.' : calls(write(`${task}.txt`)));
    const { caller, model, shareProject, worker } = await network(byTask(answer));
    await shareProject();
    await worker('one');
    caller.profile('p', model.url);
    const run = (plan, ...args) =>
      caller.run(['task', '--plan', '-', ...args], { input: JSON.stringify({ agent: 'agent', ...plan }) });
    const inPlace = await run({
      chain: [
        { id: 'here', task: 'x' },
        { task: 'y', worker: 'one' },
      ],
    });
    expect(inPlace.stderr).toContain('The step "here" changed your files in place');
    const tasks = [
      { id: 'x', task: 'x' },
      { id: 'y', task: 'y' },
      { task: 'z', needs: ['x', 'y'] },
    ];
    const forked = await run({ tasks }, '--worker', 'one', '--project', 'shop');
    expect(forked.stderr).toContain('both changed "shop"');
    expect(forked.stderr).not.toContain('A fault');
    expect(forked.exitCode).toBe(5);
  });

  sandboxTest("confines commands to the step's copy, even if the caller would not", async () => {
    const made = [];
    const { caller, model, origin, shareProject, worker } = await network(
      byTask((_, { length }) => (length > 2 ? 'Done.' : calls(...made))),
    );
    await shareProject();
    const { user } = await worker('one');
    const own = user.write('shop/draft.txt', 'uncommitted\n');
    const beside = user.write('other/notes.txt', 'private\n');
    const escaped = join(user.home, 'escaped');
    const command = `echo made > c.txt; cat ${own} ${beside} ${user.store}/profiles/p.json > d.txt; env >> d.txt; echo x > ${escaped}; echo x > ${own}`;
    made.push(['bash', { command }], read(own));
    for (const args of [[], ['--permissions', 'full', '--no-sandbox', '--env', 'ERRAND_QUEUE']]) {
      const { step, stderr } = await caller.task(['--worker', 'one', ...args]);
      expect(step, stderr).toMatchObject({ status: 'succeeded', changedFiles: ['c.txt', 'd.txt'] });
      const seen = model.toolResults().join() + (await git(origin, 'cat-file', '--batch-all-objects', '--batch'));
      expect(seen).not.toMatch(new RegExp(`uncommitted|private\\n|${KEY}|${PASSWORD}`));
      expect([existsSync(escaped), user.read(own)]).toEqual([false, 'uncommitted\n']);
    }
  });

  test("refuses a base that holds an isolated step's snapshot of uncommitted files", async () => {
    const { caller, model, origin, shareProject, worker } = await network(calls(write('b.txt')), 'Done.');
    await shareProject();
    await worker('one');
    caller.profile('p', model.url);
    caller.write('draft.txt', 'uncommitted\n');
    const { step } = await caller.task(['--isolated', '--no-merge']);
    const result = await caller.run(['task', 'agent', 'Go.', '--worker', 'one', '--base', step.merge.branch]);
    expect(result).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('snapshot of uncommitted files') });
    await caller.ok(['task', 'agent', 'Go.', '--worker', 'one', '--base', 'HEAD']);
    expect(await git(origin, 'cat-file', '--batch-all-objects', '--batch')).not.toContain('uncommitted');
  });

  test("says that a lead's changes don't reach its child", async () => {
    const delegate = ['task', { subagent_name: 'agent', goal_prompt: 'Part.', worker: 'one' }];
    const { caller, model, shareProject, worker } = await network(calls(write('b.txt')), calls(delegate), 'Done.');
    await shareProject();
    await worker('one');
    caller.profile('own', model.url);
    caller.subagent('lead', 'own', { subagents: ['agent'] });
    await caller.ok(['set', 'childWorkers', 'one']);
    expect((await caller.ok(['task', 'lead', 'Lead.', '--isolated'])).stderr).toContain('changes stay behind');
  });
});
