import { expect, test } from 'vitest';
import { calls, chatServer } from '../harness/chat-server.ts';
import { newUser } from '../harness/user.ts';

const A = calls(['read', { path: 'a' }]);
const B = calls(['ls', {}]);
const nudges = (server) => server.requests.at(-1).raw.split('with the same results').length - 1;

test.each([
  ['one call', [A], 10],
  [
    'keys in another order',
    Array(9)
      .fill([calls(['x', '{"a":1,"b":2}']), calls(['x', '{"b":2, "a":1}'])])
      .flat(),
    10,
  ],
  ['two calls in turn', Array(15).fill([A, B]).flat(), 20],
])('an agent that repeats %s is nudged once, then stopped', async (_name, replies, turns) => {
  const user = newUser();
  const server = await chatServer(...replies);
  user.agentOn(server.url);
  const { record, step } = await user.task();
  expect(record).toMatchObject({ exitCode: 3, status: 'partial', failure: { kind: 'loop' } });
  expect([step.turns, nudges(server)]).toEqual([turns, 1]);
});

test('polling whose results change every few turns is no loop', async () => {
  const user = newUser();
  let polls = 0;
  const server = await chatServer(() => {
    user.write('a', `${Math.floor(polls / 4)} done`);
    return { reply: ++polls < 24 ? A : 'Finished.' };
  });
  user.agentOn(server.url);
  expect([(await user.task()).exitCode, nudges(server)]).toEqual([0, 0]);
});

test.each([
  [4, 'loop', 4],
  [-1, 'max_turns', 15],
])('toolCallLoopThreshold %i ends in %s', async (toolCallLoopThreshold, kind, turns) => {
  const user = newUser();
  user.agentOn((await chatServer(A)).url, { toolCallLoopThreshold });
  expect((await user.task(['--max-turns', '15'])).step).toMatchObject({ turns, failure: { kind } });
});

test('a loop is followed across repairs of the result', async () => {
  const user = newUser();
  const server = await chatServer(A, A, A, 'Not JSON.', A, A, A, 'Nor this.', A);
  user.agentOn(server.url);
  const { step } = await user.task(['--output-schema', user.write('schema.json', { type: 'object' })]);
  expect([step.failure.kind, step.turns, nudges(server)]).toEqual(['loop', 12, 1]);
});
