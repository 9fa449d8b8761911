import { expect, test } from 'vitest';
import { httpError } from '../harness/chat-server.ts';
import { PROTOCOLS, toolCall } from '../harness/protocol-server.ts';
import { newUser } from '../harness/user.ts';
import { failOver, strictServer } from './strict-server.ts';

const PNG = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
const LONG = `call_${'x'.repeat(58)}`;
/** Ids that each protocol may give out, and that some other refuses or would confuse if it cut them. */
const IDS = {
  chat: ['functions.read:0', 'functions.read:1'],
  responses: [`${LONG}1`, `${LONG}2`],
  anthropic: ['toolu_01-A', 'toolu_01_A'],
  gemini: ['a b|é', undefined],
};

const names = Object.keys(PROTOCOLS);
const pairs = names.flatMap((from) => names.map((to) => [from, to]));

test.each(pairs)('%s hands over in mid-run to %s, and takes the task back', async (from, to) => {
  const user = newUser();
  user.write('a.txt', 'apples\n');
  user.write('dot.png', Buffer.from(PNG, 'base64'));
  const looking = (protocol, reasoning) => ({
    reasoning,
    toolCalls: [
      toolCall('read', { path: 'dot.png' }, IDS[protocol][0]),
      toolCall('read', { path: 'a.txt' }, IDS[protocol][1]),
    ],
  });
  const append = {
    content: 'Editing.',
    toolCalls: [toolCall('edit', { path: 'a.txt', old_string: 's', new_string: 's!' })],
  };
  const cut = {
    ...append,
    edit: (events) =>
      events.slice(
        0,
        events.findIndex((event) => /finish_?reason":"|message_delta|response\.completed/i.test(event)),
      ),
  };
  const first = await strictServer(from, [looking(from, 'Hmm-one'), cut, { content: 'Done.' }], { param: 'one' });
  const second = await strictServer(to, [looking(to, 'Hmm-two'), append, httpError(401)], { param: 'two' });
  const settings = { 'reasoning.enabled': true, circuit_breaker_recovery_timeout_ms: 1, retries: 1 };
  user.profile('first', first.url, settings, { ...first.fields, modelParams: { one: 1 } });
  user.profile('second', second.url, settings, { ...second.fields, modelParams: { two: 2 } });
  failOver(user, 'first', 'second');
  const { exitCode, step } = await user.task(['--tools', 'read,edit', '--input', 'dot.png']);

  expect([...first.refusals, ...second.refusals]).toEqual([]);
  expect({ exitCode, ...step }).toMatchObject({ exitCode: 0, output: 'Done.', turns: 4 });
  expect(user.read('a.txt')).toBe('apples!\n');
  const [back, across] = [first.turns.at(-1), second.turns.at(-1)];
  for (const { raw } of [back, across]) expect(raw.split(PNG)).toHaveLength(4);
  expect(back.raw).not.toContain('Hmm-two');
  expect(across.raw).not.toContain('Hmm-one');
  expect([first.hasSigned(back), second.hasSigned(across)]).toEqual([from !== 'chat', to !== 'chat']);
  expect([first.hasSigned(across), second.hasSigned(back)]).toEqual([false, false]);
});
