import { createRequire } from 'node:module';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { byTask, calls, held, silence } from '../harness/chat-server.ts';
import { REPOSITORY } from '../harness/user.ts';
import { freePort, isSkipped, KEY, network, PASSWORD, started, until } from './network.ts';

const ON = ['--worker', 'one'];
const WRITE = calls(['write', { path: 'new.txt', content: 'x' }]);
const inBackground = async (caller, args = []) =>
  (await caller.ok(['task', 'agent', 'Go.', ...ON, '--background', ...args])).stdout.trim();

describe.skipIf(isSkipped)('a step on a worker', { timeout: 90_000 }, () => {
  test("runs on the worker's profile and key, takes a follow-up, and leaves no job or password behind", async () => {
    const { caller, model, redis, worker, jobKeys } = await network('First.', 'Second.');
    const one = await worker('one');
    const options = { env: { ERRAND_QUEUE: '' } };
    const { exitCode, step, stdout, stderr } = await caller.task([...ON, '--queue', redis.url], options);
    expect(exitCode, stderr).toBe(0);
    expect(step).toMatchObject({ output: 'First.', worker: 'one', turns: 1, usage: { inputTokens: 10 } });
    expect(model.requests[0].headers.authorization).toBe(`Bearer ${KEY}`);

    expect((await caller.ok(['run', 'resume', 'last', 'More.'])).stdout).toBe('Second.\n');
    expect(model.requests[1].body.messages.slice(1).map(({ content }) => content)).toEqual([
      'Do the job.',
      'First.',
      'More.',
    ]);
    expect(await caller.json(['worker', 'list'])).toMatchObject([{ name: 'one', profiles: ['p'], concurrency: 4 }]);
    expect(await jobKeys()).toEqual([]);
    expect(stdout + stderr + one.printed()).not.toContain(PASSWORD);
    const found = await execa('grep', ['-rlE', `${PASSWORD}|${KEY}`, caller.store], { reject: false });
    expect(found).toMatchObject({ exitCode: 1, stdout: '' });
    expect((await execa('grep', ['-rl', KEY, caller.root], { reject: false })).stdout).toBe('');
  });

  test('hides a key that the worker was given after it started', async () => {
    const later = 'sk-saved-while-the-worker-ran';
    const { caller, worker } = await network(`It is ${later}.`);
    const { user } = await worker('one');
    await user.ok(['key', 'save', 'later'], { input: later });
    expect((await caller.task(ON)).step.output).toBe('It is [redacted by errand].');
  });

  test('is refused at once when no worker can run it', async () => {
    const { caller, model, redis, worker } = await network('Never.');
    await worker('one');
    await redis.ask('set', 'errand:worker:old', JSON.stringify({ name: 'old', protocol: 0 }));
    await redis.ask('sadd', 'errand:workers', 'old');
    caller.write('.errand/settings.json', { queue: redis.url });
    caller.profile('p', model.url);
    const cases = [
      [['--worker', 'two'], 'The worker "two" is unknown or offline. Online: old, one.'],
      [['--worker', 'old'], 'speaks version 0'],
      [[...ON, '--profile', 'q'], 'has no profile "q". It has: p.'],
      [[...ON, '--project', 'shop'], 'doesn\'t serve the project "shop"'],
      [[...ON, '--model', 'm'], "can't have --model"],
      [[...ON, '--record', 'tape.jsonl'], "can't have --record"],
      [[...ON, '--isolated'], 'in a git repository'],
      [['--project', 'shop'], 'Add --worker NAME'],
      [['--worker', redis.url.replace(PASSWORD, 'wrong-one')], "takes a worker's name"],
      [['--queue', redis.url], 'would run here'],
      [[...ON, '--queue', redis.url.replace(PASSWORD, 'wrong-one')], 'WRONGPASS'],
      [[...ON, '--queue', 'http://:wrong-one@127.0.0.1'], 'The queue URL is not valid'],
      [ON, 'counts only after /trust', { ERRAND_QUEUE: '' }],
    ];
    for (const [args, message, env] of cases) {
      const { exitCode, stderr } = await caller.run(['task', 'agent', 'Go.', ...args], { env });
      expect(stderr).toContain(message);
      expect(stderr).not.toContain('wrong-one');
      expect(exitCode).toBe(2);
    }
    expect(model.requests).toEqual([]);
  });

  test("gets the narrower of the caller's permissions and the worker's", async () => {
    const { caller, model, worker } = await network(byTask((_, messages) => (messages.length > 2 ? 'Done.' : WRITE)));
    await Promise.all([worker('one', ['--permissions', 'read-only']), worker('two')]);
    const records = await caller.jsonAll(
      [
        [...ON, '--permissions', 'full', '--allow', 'write', '--allow', 'fetch_url'],
        ['--worker', 'two', '--permissions', 'read-only'],
        ['--worker', 'two', '--deny', 'write(new.txt)'],
      ].map((args) => ['task', 'agent', 'Go.', ...args]),
    );
    for (const { steps } of records) expect(steps[0].denials).toMatchObject([{ tool: 'write' }]);
    for (const { body } of model.requests)
      expect(body.tools.map((tool) => tool.function.name)).not.toContain('fetch_url');
    const { step, stderr } = await caller.task(['--worker', 'two']);
    expect(step).toMatchObject({ denials: [], changedFiles: [] });
    expect(stderr).toContain('the files that it wrote were not kept');
  });

  test('refuses a job that names a folder or a project that the worker lacks', async () => {
    const { caller, model, redis, worker } = await network(silence);
    await worker('one', ['--concurrency', '1']);
    const id = await inBackground(caller);
    await until(() => model.requests.length === 1);
    const [orders] = (await redis.ask('keys', 'errand:orders:*')).split('\n');
    const job = JSON.parse(await redis.ask('hget', `errand:to-one:${orders.split(':')[2]}`, 'data'));
    await caller.ok(['run', 'stop', id]);
    const project = 'a'.repeat(32);
    const cases = [
      [{ code: { project, folder: '../other' } }, 'code.folder'],
      [{ code: { project, folder: '' } }, 'was not started with'],
      [{ terms: { ...job.terms, profile: '../p' } }, 'terms.profile'],
      [{ terms: { ...job.terms, baseUrl: model.url } }, 'terms.baseUrl is not a known field'],
      [{ protocol: 0 }, 'another version'],
    ];
    for (const [at, [change, message]] of cases.entries()) {
      const jobId = `e${String(at).repeat(15)}`;
      await redis.ask('rpush', `errand:orders:${jobId}`, `${jobId}[{"type":"open"}]`);
      await redis.ask(
        'hset',
        `errand:to-one:${jobId}`,
        'name',
        'step',
        'opts',
        '{}',
        'data',
        JSON.stringify({ ...job, ...change }),
      );
      await redis.ask('lpush', 'errand:to-one:wait', jobId);
      await redis.ask('zadd', 'errand:to-one:marker', '0', '0');
      const last = () => redis.ask('lindex', `errand:reports:${jobId}`, '-1');
      await until(async () => (await last()).includes('"end"'));
      expect(await last()).toContain(message);
    }
    expect(model.requests).toHaveLength(1);
  });

  test('takes messages, asks for approval, and stops', async () => {
    const { caller, model, worker } = await network(WRITE, silence);
    await worker('one');
    const id = await inBackground(caller, ['--permissions', 'ask']);
    await until(async () => (await caller.json(['run', 'status', id])).steps[0].approvals.length > 0);
    await caller.ok(['run', 'send', id, 'Also this.']);
    await caller.ok(['run', 'approve', id]);
    await until(() => model.requests.length === 2);
    expect(model.requests[1].body.messages.at(-1).content).toBe('Also this.');
    await caller.ok(['run', 'stop', id]);
    const record = JSON.parse((await caller.run(['run', 'wait', id, '--json'])).stdout);
    expect(record).toMatchObject({ status: 'interrupted', steps: [{ denials: [] }] });
    await until(async () => (await caller.json(['worker', 'list']))[0].active === 0);
  });

  test("keeps to the run's budget across workers", async () => {
    const { caller, model, worker } = await network({
      text: 'Done.',
      usage: { prompt_tokens: 9000, completion_tokens: 5 },
    });
    await Promise.all([worker('one'), worker('two')]);
    caller.write('items.txt', 'a\nb\nc\nd\n');
    const args = ['--worker', 'any', '--each', 'items.txt', '--max-tokens', '18000', '--concurrency', '1'];
    const { exitCode } = await caller.run(['task', 'agent', 'See {item}.', ...args]);
    expect([exitCode, model.requests.length]).toEqual([3, 2]);
  });

  test("is checked against the caller's schema and --fail-on", async () => {
    const { caller, worker } = await network(calls(['submit', { verdict: 'bad' }]));
    await worker('one');
    caller.write('schema.json', { type: 'object', properties: { verdict: { type: 'string' } }, required: ['verdict'] });
    const { step } = await caller.task([...ON, '--output-schema', 'schema.json', '--fail-on', '/verdict=bad']);
    expect(step).toMatchObject({ data: { verdict: 'bad' }, failure: { kind: 'fail_on' } });
  });

  test('can be delegated by a lead, to a worker that the user allows', async () => {
    const delegate = (worker) => ['task', { subagent_name: 'agent', goal_prompt: 'Part.', worker }];
    const lead = (messages) => (messages.length > 2 ? 'All done.' : calls(delegate('one'), delegate('two')));
    const { caller, model, worker } = await network(
      byTask((task, messages) => (task === 'Part.' ? 'Part done.' : lead(messages))),
    );
    await worker('one');
    caller.profile('own', model.url);
    caller.subagent('lead', 'own', { subagents: ['agent'] });
    await caller.ok(['set', 'childWorkers', 'one']);
    const { steps } = await caller.json(['task', 'lead', 'Lead.']);
    expect(steps).toMatchObject([{ denials: [{ tool: 'task' }] }, { worker: 'one', output: 'Part done.' }]);
  });

  test('fails on a report that a worker may not make, and can be resumed', async () => {
    const { caller, model, redis, worker } = await network(silence, 'Done.');
    await worker('one');
    const running = caller.task(ON);
    await until(() => model.requests.length === 1);
    const event = { type: 'isolation', merge: { repository: caller.home, branch: 'refs/heads/main' } };
    const entry = `${'e'.repeat(16)}${JSON.stringify([{ type: 'event', event }])}`;
    await redis.ask('rpush', await redis.ask('keys', 'errand:reports:*'), entry);
    expect((await running).step).toMatchObject({
      merge: null,
      failure: { message: expect.stringContaining('is not valid') },
    });
    expect((await caller.ok(['run', 'resume', 'last'])).stdout).toBe('Done.\n');
  });

  test('goes over TLS, also in the background, and only to a server that is trusted', async () => {
    const { caller, model } = await network('Done.');
    const [key, cert] = ['key.pem', 'cert.pem'].map((name) => join(caller.root, name));
    const subject = ['-subj', '/CN=queue', '-addext', 'subjectAltName=IP:127.0.0.1'];
    await execa('openssl', ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-keyout', key, '-out', cert, ...subject]);
    const port = await freePort();
    const tls = ['--tls-port', port, '--tls-cert-file', cert, '--tls-key-file', key, '--tls-auth-clients', 'no'];
    const args = ['--bind', '127.0.0.1', '--port', '0', '--save', '', '--requirepass', PASSWORD, ...tls];
    await started(execa('redis-server', args, { reject: false, cwd: caller.root }), 'Ready to accept');
    const queue = ['--queue', `rediss://:${PASSWORD}@127.0.0.1:${port}`];
    expect((await caller.run(['worker', 'list', ...queue])).stderr).toMatch(/self.signed certificate/);

    caller.env.NODE_EXTRA_CA_CERTS = cert;
    caller.profile('p', model.url);
    await started(caller.run(['worker', '--name', 'one', ...queue]), 'is ready');
    expect((await caller.ok(['run', 'wait', await inBackground(caller, queue)])).stdout).toBe('Done.\n');
  });

  test('is finished by a worker that is told to stop', async () => {
    const { reply, release } = held();
    const { caller, model, worker } = await network(byTask(() => reply));
    const one = await worker('one');
    const running = caller.task(ON);
    await until(() => model.requests.length === 1);
    one.child.kill('SIGTERM');
    await until(() => one.printed().includes('Draining: 1'));
    release('Done.');
    expect([(await running).step.output, (await one.child).exitCode]).toEqual(['Done.', 0]);
    expect(await caller.json(['worker', 'list'])).toEqual([]);
  });

  test("gets no rule from a tool list, nor one that its subagent's mode overrides", async () => {
    const { caller, worker } = await network(byTask((_, messages) => (messages.length > 2 ? 'Done.' : WRITE)));
    await worker('one', ['--allow', 'write']);
    const denials = async (...args) => (await caller.task([...ON, ...args])).step.denials;
    expect(await denials('--permissions', 'ask', '--allow', 'write')).toEqual([]);
    expect(await denials('--permissions', 'ask', '--tools', 'write')).toMatchObject([{ tool: 'write' }]);
    caller.subagent('agent', 'p', { tools: ['read', 'write'] });
    expect(await denials('--permissions', 'read-only')).toMatchObject([{ tool: 'write' }]);
    caller.subagent('agent', 'p', { permissions: 'read-only' });
    expect(await denials('--allow', 'write')).toMatchObject([{ tool: 'write' }]);
  });

  test("fills all the workers' slots, unless it is given a number", async () => {
    const { reply, release } = held();
    const { caller, model, worker } = await network(byTask(() => reply));
    await Promise.all([worker('one'), worker('two', ['--concurrency', '5'])]);
    caller.write('items.txt', [...'abcdefghijkl'].join('\n'));
    const batch = ['task', 'agent', 'See {item}.', '--each', 'items.txt', '--worker', 'any'];
    const running = caller.run(batch);
    await until(() => model.requests.length > 4);
    release('Done.');
    expect((await running).exitCode).toBe(0);
    const width = async (...args) => (await caller.json([...batch, '--dry-run', ...args])).concurrency;
    expect([await width(), await width('--concurrency', '2')]).toEqual([9, 2]);
    await caller.ok(['set', 'maxParallel', '3']);
    expect(await width()).toBe(3);
  });

  test("is refused what only the caller's machine could give it", async () => {
    const { caller, model, worker } = await network('Never.');
    const one = await worker('one');
    for (const [fields, message] of [
      [{ subagents: ['other'] }, 'the subagents of "agent"'],
      [{ peers: true }, 'the peers of "agent"'],
    ]) {
      caller.subagent('agent', 'p', fields);
      const result = await caller.run(['task', 'agent', 'Go.', ...ON]);
      expect(result).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(message) });
    }
    caller.subagent('agent', 'p');
    one.user.profile(
      'p',
      '',
      {},
      { provider: 'acp', model: 'default', ephemeralSettings: { 'acp-command': ['true'] } },
    );
    expect((await caller.task(ON)).step.failure.message).toContain('which a job may not');
    expect(model.requests).toEqual([]);
  });

  test('can be sent and followed up by the library, though with no custom tools', async () => {
    const { caller, redis, worker } = await network('First.', 'Second.');
    await worker('one');
    const { openErrand } = createRequire(import.meta.url)(join(REPOSITORY, 'dist/library.cjs'));
    const open = () => openErrand({ cwd: caller.project, env: { ...caller.env, ERRAND_QUEUE: '' } });
    const options = { worker: 'one', queue: redis.url };
    const record = await (await open()).task('agent', 'Go.', options);
    expect(record.steps).toMatchObject([{ output: 'First.', worker: 'one' }]);
    expect(JSON.stringify(record)).not.toContain(PASSWORD);
    const errand = await open();
    expect((await errand.resume(record.runId, { message: 'More.', queue: redis.url })).output).toBe('Second.');
    const customTools = { add: { description: 'Adds.', parameters: { type: 'object' }, run: () => 1 } };
    await expect(errand.task('agent', 'Go.', { ...options, customTools })).rejects.toThrow("can't have custom tools");
  });

  test('is shown by a dry run', async () => {
    const { caller, worker } = await network('Never.');
    await worker('one');
    expect((await caller.ok(['task', 'agent', 'Go.', ...ON, '--dry-run'])).stdout).toMatch(/^worker +one$/m);
  });

  test("hides a typed queue's password from a lead, however it is spelt", async () => {
    const { caller, model, redis } = await network(calls(['read', { path: 'notes.txt' }]), 'Done.');
    caller.profile('p', model.url);
    caller.write('notes.txt', 'requirepass long/enough+word\n');
    await caller.ok(['set', 'childWorkers', 'one']);
    await caller.ok(['task', 'agent', 'Go.', '--queue', redis.url.replace(PASSWORD, 'long%2Fenough%2Bword')]);
    expect(model.toolResults()[0]).toContain('requirepass');
    expect(model.toolResults()[0]).not.toContain('enough');
  });
});
