import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { byTask, calls, held, silence } from '../harness/chat-server.ts';
import { newUser, REPOSITORY } from '../harness/user.ts';
import { isSkipped, network, until } from './network.ts';

const LIBRARY = join(REPOSITORY, 'dist/library.cjs');
const ANY = ['--worker', 'any'];

describe.skipIf(isSkipped)('failures on the way to a worker', { timeout: 120_000 }, () => {
  test('one result counts when a replaced worker comes back', async () => {
    const [late, second] = [held(), held()];
    const { caller, model, worker } = await network(
      byTask(() => late.reply),
      byTask(() => second.reply),
    );
    const one = await worker('one', [], '2');
    const running = caller.task(ANY);
    await until(() => model.requests.length === 1);
    await worker('two', [], '4');
    one.child.kill('SIGSTOP');
    await until(() => model.requests.length === 2);
    late.release('Late.');
    one.child.kill('SIGCONT');
    await until(() => one.printed().includes('no longer'));
    second.release('Second.');
    expect((await running).step).toMatchObject({ output: 'Second.', turns: 1, worker: 'two' });
  });

  test('a step whose only worker dies is interrupted, and resumes', async () => {
    const { caller, model, worker } = await network(silence, 'Done.');
    const one = await worker('one', [], '1');
    const running = caller.task(['--worker', 'one']);
    await until(() => model.requests.length === 1);
    await one.kill();
    const { step, stderr } = await running;
    expect(step.status).toBe('interrupted');
    expect(stderr).toContain('The worker "one" has gone quiet');
    await worker('one');
    expect((await caller.ok(['run', 'resume', 'last'])).stdout).toBe('Done.\n');
  });

  test('a resume collects what finished while the caller was dead', async () => {
    const { reply, release } = held();
    const { caller, model, worker } = await network(
      calls(['read', { path: 'a' }]),
      byTask(() => reply),
    );
    const one = await worker('one');
    const running = caller.run(['task', 'agent', 'Go.', ...ANY]);
    await until(
      async () => model.requests.length === 2 && (await caller.json(['run', 'status', 'last'])).steps[0].turns === 1,
    );
    running.kill('SIGKILL');
    await running;
    release('Done.');
    await until(() => one.printed().includes('succeeded'));
    await one.kill();
    const { steps } = await caller.json(['run', 'resume', 'last']);
    expect(steps).toMatchObject([{ output: 'Done.', turns: 2, usage: { inputTokens: 20 } }]);
    expect(model.requests).toHaveLength(2);
  });

  test('a step outlasts a server that loses all its data', async () => {
    const { caller, model, redis, worker } = await network(silence, 'Done.');
    await worker('one');
    const running = caller.task(ANY);
    await until(() => model.requests.length === 1);
    await redis.restart({ keepsData: false });
    expect((await running).step).toMatchObject({ status: 'succeeded', output: 'Done.', turns: 1 });
  });

  test('500 steps on four workers give 500 results, though one is killed and the server restarts', async () => {
    const { caller, model, redis, worker, jobKeys } = await network(byTask((task) => sleep(20, `Did ${task}`)));
    const workers = await Promise.all(['a', 'b', 'c', 'd'].map((name) => worker(name, ['--concurrency', '8'], '3')));
    const items = Array.from({ length: 500 }, (_, at) => `item-${at}`);
    caller.write('items.txt', items.join('\n'));
    const running = caller.run([
      'task',
      'agent',
      '{item}',
      '--each',
      'items.txt',
      '--concurrency',
      '32',
      '--json',
      ...ANY,
    ]);
    await until(() => model.requests.length >= 150);
    await workers[0].kill();
    await until(() => model.requests.length >= 250);
    await redis.restart({ keepsData: true });

    const { stdout, stderr, exitCode } = await running;
    expect(exitCode, stderr.slice(-2000)).toBe(0);
    const { steps } = JSON.parse(stdout);
    expect(steps.map(({ output, turns }) => [output, turns])).toEqual(items.map((item) => [`Did ${item}`, 1]));
    expect(new Set(steps.map((step) => step.worker)).size).toBe(4);
    expect(await jobKeys()).toEqual([]);
  });

  test.each([
    ['asks for approval', { permissions: 'ask' }, ['--permissions', 'workspace']],
    ['has a limit on tokens', { maxTokens: 900_000 }, []],
  ])('a step that %s frees its slot when the caller is dead, and resumes', async (_, options, resumeArgs) => {
    const { reply, release } = held();
    const { caller, model, worker } = await network(
      byTask(() => reply),
      'Done.',
    );
    const one = await worker('one', [], '2');
    const program = `require(${JSON.stringify(LIBRARY)}).openErrand()
      .then((errand) => errand.task('agent', 'Go.', { approve: () => true, worker: 'any', ...${JSON.stringify(options)} }))`;
    const running = execa(process.execPath, ['-e', program], {
      cwd: caller.project,
      env: caller.env,
      extendEnv: false,
      reject: false,
    });
    await until(() => model.requests.length === 1);
    running.kill('SIGKILL');
    await running;
    release(calls(['write', { path: 'a', content: 'x' }]));
    await until(() => one.printed().includes('interrupted'));
    expect(model.requests).toHaveLength(1);
    const { steps } = await caller.json(['run', 'resume', 'last', ...resumeArgs]);
    expect(steps).toMatchObject([{ output: 'Done.', turns: 2, denials: [] }]);
  });

  test('a worker keeps the timeout of a caller that is dead', async () => {
    const { caller, model, worker } = await network(silence, 'Done.');
    const one = await worker('one');
    const running = caller.run(['task', 'agent', 'Go.', ...ANY, '--timeout', '8']);
    await until(() => model.requests.length === 1);
    running.kill('SIGKILL');
    await until(() => one.printed().includes('interrupted'));
    expect((await caller.ok(['run', 'resume', 'last', '--timeout', '100'])).stdout).toBe('Done.\n');
  });

  test('a caller that is alive may take its time over an approval', async () => {
    const { caller, redis, worker } = await network(calls(['write', { path: 'a', content: 'x' }]), 'Done.');
    const one = await worker('one', [], '2');
    const id = (
      await caller.ok(['task', 'agent', 'Go.', ...ANY, '--permissions', 'ask', '--background'])
    ).stdout.trim();
    await until(() => redis.ask('keys', 'errand:caller:*'));
    await sleep(5000);
    await caller.ok(['run', 'approve', id]);
    expect((await caller.ok(['run', 'wait', id])).stdout).toBe('Done.\n');
    expect(one.printed()).not.toContain('interrupted');
  });
});

test('a worker refuses an --env that is not the name of a variable', async () => {
  expect(await newUser().run(['worker', '--env', 'TOKEN=abc'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('--env takes the name of a variable'),
  });
});
