import {
  appendFileSync,
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { calls, chatServer, silence } from '../harness/chat-server.ts';
import { newUser } from '../harness/user.ts';
import { useTools } from '../tools/use-tools.ts';
import { bash, edit, move, remove, treeOf, write } from './tree.ts';

const UNDO = ['run', 'undo', 'last'];
const runFolder = (user) => join(user.store, 'runs', readdirSync(join(user.store, 'runs'))[0]);

function furnished() {
  const user = newUser();
  user.write('a', 'one\n');
  user.write('d/b', Buffer.from([0, 255, 1]));
  chmodSync(user.write('d/e/run.sh', 'echo\r\n'), 0o750);
  mkdirSync(join(user.project, 'empty'), { mode: 0o700 });
  symlinkSync('a', join(user.project, 'link'));
  return user;
}

test('undo restores content, modes, links, folders and absence, and may be repeated', async () => {
  const user = furnished();
  const before = treeOf(user.project);
  const { results } = await useTools(user, [
    edit('a', 'one', 'two'),
    write('a', 'three'),
    write('new/deep/file', 'x'),
    move('d', 'x/y'),
    write('x/y/e/run.sh', 'other'),
    write('d', 'now a file'),
    remove('link'),
    write('link/inside', 'now a folder'),
    remove('empty'),
  ]);
  expect(results.filter((result) => !/^(Edited|Wrote|Moved|Deleted)/.test(result))).toEqual([]);
  expect(statSync(join(runFolder(user), 'undo')).mode & 0o777).toBe(0o700);
  await user.ok(UNDO);
  expect(treeOf(user.project)).toEqual(before);
  expect(await user.json(UNDO)).toMatchObject({ restored: [], left: [] });
  expect(treeOf(user.project)).toEqual(before);
});

test('undo takes back any series of changes', async () => {
  const path = fc.constantFrom('a', 'd', 'd/b', 'd/e', 'd/e/run.sh', 'empty', 'link', 'n', 'n/m', 'a/z', 'n/b');
  const call = fc.oneof(
    fc.tuple(path, fc.constantFrom('', 'one\n', 'x')).map(([at, text]) => write(at, text)),
    path.map(remove),
    fc.tuple(path, path).map(([from, to]) => move(from, to)),
  );
  const property = fc.asyncProperty(fc.array(call, { minLength: 40, maxLength: 60 }), async (list) => {
    const user = furnished();
    const before = treeOf(user.project);
    await useTools(user, list);
    await user.okAll([UNDO, UNDO]);
    expect(treeOf(user.project)).toEqual(before);
  });
  await fc.assert(property, { seed: 1, numRuns: 6, endOnFailure: true });
}, 60_000);

test('what has changed since is named and left, with exit 5, and the rest is restored', async () => {
  const user = newUser();
  for (const name of ['kept', 'back', 'old']) user.write(name, name);
  await useTools(user, [
    write('kept', 'agent'),
    write('back', 'agent'),
    write('dir/new', 'agent'),
    move('old', 'moved'),
  ]);
  for (const name of ['kept', 'dir/mine', 'old']) user.write(name, 'mine!');
  const { exitCode, stderr } = await user.run(UNDO);
  expect([exitCode, stderr]).toEqual([5, expect.stringContaining('kept is not restored: it has changed since')]);
  expect(['kept', 'back', 'dir/mine', 'old', 'moved'].map(user.read)).toEqual([
    'mine!',
    'back',
    'mine!',
    'mine!',
    'old',
  ]);
  expect(existsSync(join(user.project, 'dir/new'))).toBe(false);
});

test('undo does not write through a link that has appeared', async () => {
  const user = newUser();
  user.write('dir/edited', 'old');
  user.write('dir/deleted', 'old');
  await useTools(user, [write('dir/edited', 'new'), remove('dir/deleted'), write('dir/made', 'new')]);
  const elsewhere = join(user.root, 'elsewhere');
  renameSync(join(user.project, 'dir'), elsewhere);
  symlinkSync(elsewhere, join(user.project, 'dir'));
  const before = treeOf(elsewhere);
  expect((await user.run(UNDO)).exitCode).toBe(5);
  expect(treeOf(elsewhere)).toEqual(before);
});

test('a live run is refused; once killed, it is undone together with its resume', async () => {
  const user = newUser();
  user.write('a', 'one');
  const server = await chatServer(
    calls(write('a', 'two')),
    silence,
    calls(write('a', 'three'), write('b', '')),
    'Done.',
  );
  user.agentOn(server.url);
  const running = user.run(['task', 'agent', 'Go.']);
  await vi.waitFor(() => expect(server.requests).toHaveLength(2), 20_000);
  expect(await user.run(UNDO)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('still running') });
  running.kill('SIGKILL');
  await running;
  // As a kill between the change and its confirmation leaves the log.
  const log = join(runFolder(user), 'undo/log');
  truncateSync(log, statSync(log).size - 4);
  await user.ok(['run', 'resume', 'last']);
  await user.ok(UNDO);
  expect(treeOf(user.project)).toEqual({ a: expect.stringMatching(/ one$/) });
});

test('a change that was logged but never made is passed over', async () => {
  const user = newUser();
  user.write('a', 'one');
  await useTools(user, [write('a', 'two'), write('a', 'three')]);
  const folder = join(runFolder(user), 'undo');
  writeFileSync(join(folder, 'log'), readFileSync(join(folder, 'log'), 'utf8').replace(/\n.*$/, ''));
  user.write('a', 'two');
  await user.ok(UNDO);
  expect(user.read('a')).toBe('one');
});

test("an edit between a run and its follow-up is kept, but the run's own command is undone", async () => {
  const user = newUser();
  for (const name of ['a', 'b']) user.write(name, 'one');
  const first = calls(write('a', 'two'), write('b', 'two'), bash('echo >> b'), edit('b', 'two', 'three'));
  user.agentOn((await chatServer(first, 'Done.', calls(edit('a', 'two', 'three')), 'Done.')).url);
  await user.task(['--no-sandbox']);
  user.write('a', 'two and mine');
  await user.ok(['run', 'resume', 'last', 'More.']);
  const { exitCode, stderr } = await user.run(UNDO);
  expect([exitCode, user.read('a'), user.read('b')]).toEqual([5, 'two and mine', 'one']);
  expect(stderr).toContain('also used shell commands');
});

test('a large file is kept without a copy, and is not restored from one that was written to', async () => {
  const user = newUser();
  const size = 17 * 2 ** 20;
  for (const name of ['deleted', 'moved']) truncateSync(user.write(name, name), size);
  const { ino } = statSync(join(user.project, 'deleted'));
  await useTools(user, [remove('deleted'), move('moved', 'there')]);
  const folder = join(runFolder(user), 'undo');
  expect(readdirSync(folder).map((name) => statSync(join(folder, name)).ino)).toContain(ino);
  appendFileSync(join(user.project, 'there'), 'mine');
  for (const _time of [1, 2]) {
    const { left } = JSON.parse((await user.run([...UNDO, '--json'])).stdout);
    expect(left.map(({ path }) => path)).toEqual(['moved', 'there']);
  }
  expect(readdirSync(user.project).map((name) => [name, statSync(join(user.project, name)).size])).toEqual([
    ['deleted', size],
    ['there', size + 4],
  ]);
});

test('a change that cannot be saved is refused', async () => {
  const user = newUser();
  user.write('a', 'one');
  const block = () => {
    writeFileSync(join(runFolder(user), 'undo'), '');
    return { reply: calls(write('a', 'two'), remove('a'), move('a', 'b')) };
  };
  const server = await chatServer(block, 'Done.');
  user.agentOn(server.url);
  await user.task();
  expect(server.toolResults()).toEqual(Array(3).fill(expect.stringContaining("can't be saved for an undo")));
  expect(user.read('a')).toBe('one');
});

test('the move of a folder of many files is undone, and again changes nothing', async () => {
  const user = newUser();
  for (let at = 0; at < 600; at++) user.write(`big/${at % 7}/${at}`, `${at}`);
  const before = treeOf(user.project);
  await useTools(user, [move('big', 'huge'), move('huge', 'vast'), write('vast/6/594', 'other')]);
  expect((await user.json(UNDO)).restored).toHaveLength(1200);
  expect(await user.json(UNDO)).toMatchObject({ restored: [], left: [] });
  expect(treeOf(user.project)).toEqual(before);
});
