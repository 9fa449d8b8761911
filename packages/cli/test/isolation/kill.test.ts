import { existsSync, readdirSync, readFileSync, rmSync, watch } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { calls } from '../harness/chat-server.ts';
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
  const results = messages.filter(({ role }) => role === 'tool').map(({ content }) => content);
  const edits = [
    ['edit', { path: 'shared', old_string: `<${at}>`, new_string: `<${at}> done` }],
    ['read', { path: at < 4 ? 'seed' : `out/${at - 4}` }],
    ['write', { path: `out/${at}`, content: `${at} after ${results.join().match(/\d+ after|seeded/)?.[0]}` }],
    ['delete', { path: `old/${at}` }],
  ];
  if (turnOf(messages) === 1) return calls(['read', { path: 'shared' }], edits[1], edits[0]);
  // After a call of unknown outcome, it looks before it goes on, as it is told to.
  const last = messages.slice(messages.findLastIndex(({ role }) => role === 'assistant')).map(({ content }) => content);
  if (last.join().includes('outcome is unknown')) return calls(edits[1], ['read', { path: 'shared' }]);
  const listed = last.join().includes('listing') || /\bseed\b/.test(last.join());
  const isEdited = results.some((text) => text.includes(`<${at}> done`));
  if (listed && isEdited) return 'done';
  if (!isEdited && turnOf(messages) > 2) return calls(edits[0], ['read', { path: 'shared' }]);
  return calls(edits[2], edits[3], ['read', { path: 'shared' }], ['ls', {}]);
}

async function graph(onRequest = () => {}) {
  const files = {
    seed: 'seeded',
    shared: numbers.map((at) => `<${at}>\n-\n-\n-\n`).join(''),
    ...Object.fromEntries(numbers.map((at) => [`old/${at}`, `old ${at}`])),
  };
  const made = await checkout(files, (task, messages) => {
    onRequest(task, turnOf(messages));
    return work(task, messages);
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
  let isAlive = () => false;
  const { user, files, copies, start } = await graph((task, turn) => {
    if (isAlive() && turn <= logged(task)) repeated.push([task, turn]);
  });
  const random = seeded(20);
  let inMerges = 0;
  for (let kill = 0; kill < KILLS; kill++) {
    const running = user.run(kill === 0 ? start : ['run', 'resume', 'last', '--events']);
    isAlive = () => !running.killed;
    // Moments are counted in events, so that they don't depend on the machine. One in five waits for a file to land.
    let left = 1 + Math.floor((random() * events) / KILLS);
    const [isInMerge, delay] = [kill % 5 === 4, random() * 20];
    const watcher = watch(join(user.project, 'old'), () => isInMerge && running.kill('SIGKILL'));
    running.stdout.on('data', (chunk) => {
      left -= chunk.toString().match(/"type":"(?!step_(queued|start)|run_)/g)?.length ?? 0;
      if (left <= 0 && !isInMerge) void sleep(delay).then(() => running.kill('SIGKILL'));
    });
    const { signal, stderr } = await running;
    watcher.close();
    expect(signal, `kill ${kill}: ${stderr}`).toBe('SIGKILL');
    if (existsSync(join(user.project, '.git/errand/journal/intent'))) inMerges++;
    lapseLocks(user);
  }
  isAlive = () => true;
  await user.ok(['run', 'resume', 'last']);
  expect(files()).toEqual(calm.files());
  expect(files()['out/19']).toBe('19 after 15 after');
  expect([repeated, copies()]).toEqual([[], []]);
  expect(inMerges).toBeGreaterThan(0);
}, 240_000);

test('a merge that is cut off is taken back, except where the user has edited since', async () => {
  const names = Array.from({ length: 300 }, (_, at) => `f/${100 + at}`);
  const { user, files } = await checkout(Object.fromEntries(names.map((name) => [name, 'old\n'])));
  await user.ok(['task', 'agent', 'sed -i s/old/new/ f/*', '--no-merge']);
  const applying = user.run(['run', 'apply', 'last']);
  const watcher = watch(join(user.project, 'f'), (_, name) => name === '102' && applying.kill('SIGKILL'));
  await applying;
  watcher.close();
  expect(files()).toMatchObject({ 'f/101': 'new\n', 'f/399': 'old\n' });

  user.write('f/100', 'mine\n');
  lapseLocks(user);
  expect((await user.run(['run', 'apply', 'last'])).exitCode).toBe(5);
  expect(files()).toEqual({ ...Object.fromEntries(names.map((name) => [name, 'old\n'])), 'f/100': 'mine\n' });
});
