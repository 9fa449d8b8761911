import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { execa } from 'execa';
import { onTestFinished, vi } from 'vitest';
import { chatServer } from '../harness/chat-server.ts';
import { newUser } from '../harness/user.ts';
import { needed } from '../views/programs.ts';

export const { isSkipped } = needed('redis-server');

export const PASSWORD = 'hunter2';
export const KEY = 'sk-only-the-worker-has-this';

export const until = (condition) => vi.waitUntil(condition, { timeout: 30_000, interval: 25 });

/** Ends a process with the test, and resolves once it has printed `text`. */
export async function started(child, text) {
  let printed = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (printed += chunk));
  const kill = async () => {
    child.kill('SIGKILL');
    await child;
  };
  onTestFinished(kill);
  await until(() => {
    if (child.exitCode !== null) throw new Error(printed);
    return printed.includes(text);
  });
  return { child, kill, printed: () => printed };
}

export async function freePort() {
  const probe = createServer();
  await once(probe.listen(0, '127.0.0.1'), 'listening');
  const port = String(probe.address().port);
  await once(probe.close(), 'close');
  return port;
}

export async function redisIn(folder) {
  const port = await freePort();
  const args = ['--bind', '127.0.0.1', '--port', port, '--requirepass', PASSWORD, '--dir', folder, '--save', ''];
  const start = (keepsData) =>
    started(
      execa('redis-server', [...args, '--appendonly', keepsData ? 'yes' : 'no'], { reject: false }),
      'Ready to accept',
    );
  let server = await start(true);
  return {
    url: `redis://:${PASSWORD}@127.0.0.1:${port}`,
    ask: async (...words) =>
      (await execa('redis-cli', ['-p', port, ...words], { env: { REDISCLI_AUTH: PASSWORD } })).stdout,
    async restart({ keepsData }) {
      await server.kill();
      server = await start(keepsData);
    },
  };
}

export const git = async (cwd, ...args) =>
  (await execa('git', ['-c', 'user.name=t', '-c', 'user.email=t@localhost', ...args], { cwd })).stdout;

/** A queue, a model with these replies, and a caller that has the subagent `agent` but no profile. */
export async function network(...replies) {
  const caller = newUser();
  const folder = join(caller.root, 'redis');
  mkdirSync(folder);
  const [redis, model] = await Promise.all([redisIn(folder), chatServer(...replies)]);
  caller.env.ERRAND_QUEUE = redis.url;
  caller.subagent('agent', 'p');
  const origin = join(caller.root, 'origin.git');
  let hasProject = false;
  return {
    caller,
    redis,
    model,
    origin,
    /** Makes the caller's folder a clone of a bare remote. Workers started later serve it. */
    async shareProject() {
      await git(caller.root, 'init', '-q', '--bare', '-b', 'main', origin);
      await git(caller.root, 'clone', '-q', origin, caller.project);
      caller.write('a.txt', 'pushed\n');
      await git(caller.project, 'add', '.');
      await git(caller.project, 'commit', '-qm', 'First');
      await git(caller.project, 'push', '-q', 'origin', 'HEAD:main');
      hasProject = true;
    },
    /** A worker that is kept from the processor for its lease counts as lost, so give a short one only to lose it. */
    async worker(name, args = [], lease = '15') {
      const user = newUser();
      user.profile('p', model.url, { 'auth-key': KEY });
      if (hasProject) await git(user.project, 'clone', '-q', origin, 'shop');
      const project = hasProject ? ['--project', 'shop'] : [];
      const child = user.run(['worker', '--queue', redis.url, '--name', name, '--lease', lease, ...project, ...args]);
      return { user, ...(await started(child, 'is ready')) };
    },
    /** The keys that belong to jobs, once the workers have had time to finish with them. */
    async jobKeys() {
      const list = async () =>
        (await redis.ask('keys', '*'))
          .split('\n')
          .filter((key) => /[0-9a-f]{16}(:\w+)?$/.test(key) && !/pool-\w+:[a-z-]+$/.test(key));
      await vi.waitUntil(async () => (await list()).length === 0, { timeout: 8000, interval: 100 }).catch(() => {});
      return list();
    },
  };
}
