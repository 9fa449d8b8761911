import { existsSync, readdirSync, readFileSync, rmSync, watch } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { calls, silence } from '../harness/chat-server.ts';
import { checkout, turnOf } from './checkout.ts';

const STEPS = 20;
const KILLS = 50;
const numbers = Array.from({ length: STEPS }, (_, at) => at);

/** A lock that a killed process held lapses after some seconds. This stands in for the wait. */
function lapseLocks(user) {
  const runs = join(user.store, 'runs');
  const locks = (existsSync(runs) ? readdirSync(runs) : []).filter((name) => name.endsWith('.lock'));
  for (const path of [join(user.project, '.git/errand/lock'), ...locks.map((name) => join(runs, name))])
    rmSync(path, { recursive: true, force: true });
}

function seeded(seed) {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

/** Each step edits its own line of a shared file, builds on a dependency's file, and adds and deletes others. */
function work(task, messages) {
  const at = Number(task);
  const turns = messages
    .map(({ role, content }) => (role === 'assistant' ? '\0' : content))
    .join()
    .split('\0')
    .slice(1);
  // A turn with a call of unknown outcome is taken again, which does no harm.
  const known = turns.filter((results) => !results.includes('outcome is unknown'));
  const content = `${at} after ${known[0]?.match(/\d+ after|seeded/)?.[0]}`;
  return [
    calls(
      ['read', { path: at < 4 ? 'seed' : `out/${at - 4}` }],
      ['edit', { path: 'shared', old_string: `<${at}>`, new_string: `[${at}]` }],
    ),
    calls(['write', { path: `out/${at}`, content }], ['delete', { path: `old/${at}` }]),
    'done',
  ][known.length];
}

async function graph(onRequest = () => {}) {
  const files = {
    seed: 'seeded',
    'old/stays': '',
    shared: numbers.map((at) => `<${at}>\n-\n-\n-\n`).join(''),
    ...Object.fromEntries(numbers.map((at) => [`old/${at}`, `old ${at}`])),
  };
  const made = await checkout(files, (task, messages) => {
    const reply = work(task, messages);
    return onRequest(task, turnOf(messages), reply) ?? reply;
  });
  const steps = numbers.map((at) => ({ id: `s${at}`, task: `${at}`, needs: at < 4 ? [] : [`s${at - 4}`] }));
  const plan = made.user.write('../plan.json', { agent: 'agent', isolated: true, steps });
  return { ...made, start: ['task', '--plan', plan, '--events'] };
}

test('a graph that is killed fifty times ends as an undisturbed one does, and repeats no logged turn', async () => {
  const calm = await graph();
  const events = (await calm.user.ok(calm.start)).stdout.trimEnd().split('\n').length;

  const repeated = [];
  const logged = (task) => {
    const runs = join(user.store, 'runs');
    const log = join(
      runs,
      readdirSync(runs).find((name) => !name.includes('.')),
      `s${task}.jsonl`,
    );
    return readFileSync(log, 'utf8').match(/"type":"reply".*\n/g)?.length ?? 0;
  };
  let running = { killed: true, kill(_signal) {} };
  let mayEnd = false;
  const { user, files, copies, start } = await graph((task, turn, reply) => {
    if (!running.killed && turn <= logged(task)) repeated.push([task, turn]);
    if (mayEnd || task !== '19' || reply !== 'done') return undefined;
    // The run must not end while kills are left.
    running.kill('SIGKILL');
    return silence;
  });
  const random = seeded(20);
  let inMerges = 0;
  for (let kill = 0; kill < KILLS; kill++) {
    const victim = user.run(kill === 0 ? start : ['run', 'resume', 'last', '--events']);
    running = victim;
    // Moments are counted in events, so that they spread over the run on any machine. Some wait for a file to land.
    const stepsLeft = readdirSync(join(user.project, 'old')).length - 1;
    const stepsPerKill = stepsLeft / (KILLS - kill + 4);
    let left = 1 + Math.floor(random() * stepsPerKill * (events / STEPS));
    const [isInMerge, delay] = [stepsPerKill > STEPS / KILLS, random() * 20];
    const watcher = watch(join(user.project, 'old'), () => (isInMerge || stepsLeft < 3) && victim.kill('SIGKILL'));
    victim.stdout.on('data', (chunk) => {
      left -= chunk.toString().match(/^\{[^{]*"type":"(?!step_(queued|start)|run_)/gm)?.length ?? 0;
      if (left <= 0 && !isInMerge) void sleep(delay).then(() => victim.kill('SIGKILL'));
    });
    const { signal, stderr } = await victim;
    watcher.close();
    expect(signal, `kill ${kill}: ${stderr}`).toBe('SIGKILL');
    if (existsSync(join(user.project, '.git/errand/journal/intent'))) inMerges++;
    lapseLocks(user);
  }
  mayEnd = true;
  running = user.run(['run', 'resume', 'last']);
  expect(await running).toMatchObject({ exitCode: 0 });
  expect(files()).toEqual(calm.files());
  expect(files()['out/19']).toBe('19 after 15 after');
  expect(files().shared).not.toContain('<');
  expect([repeated, copies()]).toEqual([[], []]);
  expect(inMerges).toBeGreaterThan(0);
}, 240_000);

test('a merge that is cut off is taken back, except where the user has edited since', async () => {
  const names = Array.from({ length: 30 }, (_, at) => `f/${100 + at}`);
  const { user, files } = await checkout(Object.fromEntries(names.map((name) => [name, 'old\n'])));
  await user.ok(['task', 'agent', 'sed -i s/old/new/ f/*', '--no-merge']);
  // A kill from outside could come after the last file.
  const cut = user.write(
    '../cut.cjs',
    "require('fs').watch('f', (_, name) => name === '102' && process.kill(process.pid, 'SIGKILL')).unref();",
  );
  await user.run(['run', 'apply', 'last'], { env: { NODE_OPTIONS: `--require ${JSON.stringify(cut)}` } });
  expect(files()).toMatchObject({ 'f/101': 'new\n', 'f/129': 'old\n' });

  user.write('f/100', 'mine\n');
  lapseLocks(user);
  expect((await user.run(['run', 'apply', 'last'])).exitCode).toBe(5);
  expect(files()).toEqual({ ...Object.fromEntries(names.map((name) => [name, 'old\n'])), 'f/100': 'mine\n' });
});
