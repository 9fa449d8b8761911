import { expect, test } from 'vitest';
import { byTask, calls, chatServer, held, httpError } from '../harness/chat-server.ts';
import { newUser } from '../harness/user.ts';
import { bash, edit, move, read, remove, write } from './tree.ts';

const REFUSED = expect.stringMatching(/^Another step has changed .* Read it again/);
const done = (verb) => expect.stringMatching(new RegExp(`^${verb}`));
const resultsIn = (messages) => messages.filter(({ role }) => role === 'tool').map(({ content }) => content);

/** One step makes the calls `first`, another then makes `between`, and the one then makes `last`, whose results are given. */
async function interleave(first, between, last) {
  const user = newUser();
  user.write('f', 'one two');
  const [otherMayGo, otherIsDone] = [held(), held()];
  let results = [];
  const answer = async (task, messages) => {
    const turn = messages.filter(({ role }) => role === 'assistant').length;
    if (task === 'other') {
      if (turn === 0) return otherMayGo.reply;
      otherIsDone.release(calls(...last));
      return 'Done.';
    }
    if (turn === 0) return calls(...first);
    if (turn === 1) {
      otherMayGo.release(calls(...between));
      return otherIsDone.reply;
    }
    results = resultsIn(messages).slice(first.length);
    return 'Done.';
  };
  user.agentOn((await chatServer(byTask(answer))).url);
  const plan = { agent: 'agent', tasks: [{ task: 'one' }, { task: 'other' }] };
  await user.ok(['task', '--plan', '-', '--no-sandbox'], { input: JSON.stringify(plan) });
  return { user, results };
}

const LOOK = ['ls', {}];
const APPEND = bash('sleep 0.05; printf " three" >> f');

test.each([
  ['a file tool, after a read', read('f'), write('f', 'one two three')],
  ['a file tool, with no read', LOOK, edit('f', 'two', 'two three')],
  ['a command, after a read', read('f'), APPEND],
  ['a command, with no read', LOOK, APPEND],
])("another step's change by %s stops a write or a delete until it is read", async (_how, first, between) => {
  const { results } = await interleave([first], [between], [write('f', 'x'), remove('f'), read('f'), write('f', 'x')]);
  expect(results).toEqual([REFUSED, REFUSED, 'one two three', 'Wrote f.']);
});

test("an edit and a move keep another step's work, and don't count as seeing it", async () => {
  const last = [edit('f', 'one', '1'), write('f', 'x'), move('f', 'g'), write('g', 'x')];
  const { user, results } = await interleave([read('f')], [edit('f', 'two', '2')], last);
  expect(results).toEqual([done('Edited'), REFUSED, done('Moved'), REFUSED]);
  expect(user.read('g')).toBe('1 2');
  await user.ok(['run', 'undo', 'last']);
  expect(user.read('f')).toBe('one two');
});

test('a file that another step moved away can be written once it is found gone', async () => {
  const { results } = await interleave(
    [read('f')],
    [move('f', 'g')],
    [write('f', 'x'), write('g', 'x'), read('f'), write('f', 'x')],
  );
  expect(results).toEqual([REFUSED, REFUSED, done("Can't read"), 'Wrote f.']);
});

test("a step's own changes and other steps' work elsewhere stop nothing", async () => {
  const last = [write('f', 'x'), bash('echo >> f'), write('f', 'y'), write('f', 'z')];
  const { results } = await interleave([read('f'), APPEND], [bash('echo > g'), write('h', '')], last);
  expect(results).toEqual(['Wrote f.', '[No output.]', 'Wrote f.', 'Wrote f.']);
});

test('the changes of a step that ended earlier stop nothing', async () => {
  const user = newUser();
  const server = await chatServer(
    calls(write('f', '1'), bash('echo > g')),
    'Done.',
    calls(write('f', '2'), write('g', '2')),
    'Done.',
  );
  user.agentOn(server.url);
  const plan = { agent: 'agent', chain: [{ task: 'one' }, { task: 'two' }] };
  await user.ok(['task', '--plan', '-', '--no-sandbox'], { input: JSON.stringify(plan) });
  expect(server.toolResults()).toEqual(['Wrote f.', 'Wrote g.']);
});

test('a resumed step is still kept from overwriting what another did after it first started', async () => {
  const user = newUser();
  user.write('f', 'one');
  const hasRead = held();
  const answer = (task, messages) => {
    const results = resultsIn(messages);
    if (task === 'other') return results.length === 0 ? hasRead.reply : 'Done.';
    if (results.length === 0) return calls(read('f'));
    if (isResumed) return results.length === 1 ? calls(write('f', 'x')) : results[1];
    hasRead.release(calls(write('f', 'two')));
    return httpError(400);
  };
  let isResumed = false;
  user.agentOn((await chatServer(byTask(answer))).url);
  const plan = { agent: 'agent', tasks: [{ task: 'one' }, { task: 'other' }] };
  await user.run(['task', '--plan', '-'], { input: JSON.stringify(plan) });
  isResumed = true;
  const { steps } = await user.json(['run', 'resume', 'last']);
  expect([steps[0].output, user.read('f')]).toEqual([REFUSED, 'two']);
});
