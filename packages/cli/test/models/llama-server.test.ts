import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { execa, type ResultPromise } from 'execa';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { calls, chatServer, httpError } from '../harness/chat-server.ts';
import { newUser } from '../harness/user.ts';
import { failOver } from './strict-server.ts';

const isInstalled = process.env.PATH.split(delimiter).some((folder) => existsSync(join(folder, 'llama-server')));
const isSkipped = !isInstalled && process.env.ERRAND_TEST_NO_SKIP !== '1';
if (isSkipped) process.stderr.write('Skipping the tests against a real server: llama-server is not on PATH.\n');

const KEY = 'llama-key';
/** One of the puppet model's tokens is about one byte. */
const CONTEXT = 16_384;

describe.skipIf(isSkipped)('a real llama-server', () => {
  let folder = '';
  const servers: ResultPromise[] = [];
  let url = '';

  async function start() {
    const options = `--jinja --host 127.0.0.1 --port 0 -c ${CONTEXT} -np 1 -t 1 --api-key ${KEY}`.split(' ');
    const server = execa('llama-server', ['-m', join(folder, 'puppet.gguf'), ...options], { reject: false, all: true });
    servers.push(server);
    const url: string = await new Promise((resolve, reject) => {
      let log = '';
      server.all.on('data', (chunk) => {
        log += chunk;
        const address = /listening on (http:\S+)\s/.exec(log)?.[1];
        if (address) resolve(address);
      });
      server.then(() => reject(new Error(log)));
    });
    await vi.waitUntil(async () => (await fetch(`${url}/health`)).ok, { timeout: 60_000 });
    return { url, server };
  }

  beforeAll(async () => {
    expect(isInstalled, 'llama-server is on PATH').toBe(true);
    folder = mkdtempSync(join(tmpdir(), 'errand-llama-'));
    const model = join(folder, 'puppet.gguf');
    const edit = JSON.stringify({ path: 'note.txt', old_string: 'teh', new_string: 'the' });
    await execa(process.execPath, [
      join(import.meta.dirname, '../harness/puppet-model.mjs'),
      model,
      'edit',
      edit,
      'Fixed the typo.',
    ]);
    ({ url } = await start());
  });

  afterAll(async () => {
    for (const server of servers) server.kill('SIGKILL');
    await Promise.all(servers);
    if (folder) rmSync(folder, { recursive: true });
  });

  describe.each(['llama.cpp', 'anthropic'])('as %s', (provider) => {
    async function setUp() {
      const user = newUser();
      const lines = [
        `/profile save model local --provider ${provider} --model puppet --base-url ${url}/v1 --key-env KEY`,
        '/subagent save agent local manual "Fix typos."',
      ];
      expect((await user.script(lines.join('\n'))).exitCode).toBe(0);
      return user;
    }

    test('edits a file', async () => {
      const user = await setUp();
      user.write('note.txt', 'teh end\n');
      const { exitCode, step } = await user.task([], { env: { KEY } });
      expect({ exitCode, ...step }).toMatchObject({
        exitCode: 0,
        output: 'Fixed the typo.',
        turns: 2,
        changedFiles: ['note.txt'],
      });
      expect(step.usage.inputTokens).toBeGreaterThan(1000);
      expect(user.read('note.txt')).toBe('the end\n');
    });

    test('finishes a task whose first server is killed between its turns', async () => {
      const user = await setUp();
      const doomed = await start();
      user.write('note.txt', 'teh end\n');
      user.profile('doomed', `${doomed.url}/v1`, { 'auth-key-env': 'KEY' });
      failOver(user, 'doomed', 'local');
      // errand itself sends the signal as it reports the first reply, so that its second request can't win a race.
      const killer = user.write(
        'killer.cjs',
        `const write = process.stdout.write.bind(process.stdout);
        let isAlive = true;
        process.stdout.write = (text, ...rest) => {
          if (isAlive && String(text).includes('"tool_end"')) isAlive = !process.kill(${doomed.server.pid}, 'SIGKILL');
          return write(text, ...rest);
        };`,
      );
      const { exitCode, stdout } = await user.run(['task', 'agent', 'Go.', '--events'], {
        env: { KEY, NODE_OPTIONS: `--require ${killer}` },
      });
      const events = JSON.parse(`[${stdout.trim().split('\n').join()}]`);
      const story = events.flatMap(({ type, backend }) =>
        /^(reply|failover|tool_end)$/.test(type) ? `${type} ${backend.profile}` : [],
      );
      expect(exitCode).toBe(0);
      expect(story).toEqual(['reply doomed', 'tool_end doomed', 'failover doomed', 'reply local']);
      expect(user.read('note.txt')).toBe('the end\n');
    });

    test('finishes a task whose first server is killed in mid-stream', async () => {
      const user = await setUp();
      const doomed = await start();
      // The puppet's reply is too short to race with, so a relay passes on its first event and holds back the rest.
      const relay = await chatServer((response, { url, headers, raw }) => {
        const upstream = request(new URL(url, doomed.url), { method: 'POST', headers }, (answer) => {
          answer
            .on('error', () => {})
            .once('data', async (chunk) => {
              response
                .writeHead(200, { 'content-type': 'text/event-stream' })
                .write(`${String(chunk).split('\n\n')[0]}\n\n`);
              doomed.server.kill('SIGKILL');
              await doomed.server;
              response.destroy();
            });
        });
        upstream.on('error', () => response.destroy()).end(raw);
      });
      user.write('note.txt', 'teh end\n');
      user.profile('doomed', relay.url, { 'auth-key-env': 'KEY' }, { provider });
      failOver(user, 'doomed', 'local');
      const { exitCode, step, stderr } = await user.task([], { env: { KEY } });
      expect({ exitCode, ...step }).toMatchObject({ exitCode: 0, turns: 2, backend: { profile: 'local' } });
      expect(stderr).toContain('before it was complete');
      expect(user.read('note.txt')).toBe('the end\n');
    });

    test('compacts after its own overflow error, and finishes', async () => {
      const user = await setUp();
      user.write('big.txt', 'Some words in a line.\n'.repeat(2000));
      const reader = await chatServer(calls(['read', { path: 'big.txt' }]), httpError(401));
      user.profile('reader', reader.url);
      failOver(user, 'reader', 'local');
      const { exitCode, step, stderr } = await user.task(['--tools', 'read,edit'], { env: { KEY } });
      expect({ exitCode, ...step }).toMatchObject({ exitCode: 0, output: 'Fixed the typo.', turns: 2 });
      expect(stderr).toContain('Compacted the history');
    });

    test('reports an overflow of the context, and a wrong key', async () => {
      const user = await setUp();
      const overflow = await user.task(['--input', user.write('big.txt', 'word '.repeat(CONTEXT))], { env: { KEY } });
      expect([overflow.exitCode, overflow.step.failure.kind]).toEqual([4, 'context_overflow']);
      const refused = await user.task([], { env: { KEY: 'wrong' } });
      expect([refused.exitCode, refused.step.failure.kind]).toEqual([4, 'auth']);
    });
  });
});
