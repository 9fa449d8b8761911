import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { calls, chatServer, delta, frame, frames } from '../harness/chat-server.ts';
import { newUser } from '../harness/user.ts';

const DONE = frame('[DONE]');
const SSE = { 'content-type': 'text/event-stream' };
const fragment = (fields, name, args) => delta({ tool_calls: [{ ...fields, function: { name, arguments: args } }] });
const answer = (type, body) => (response) => response.writeHead(200, { 'content-type': type }).end(body);

const repliedTo = (server) => server.requests.at(-1).body.messages.filter(({ role }) => role === 'assistant');

function userWithFiles() {
  const user = newUser();
  user.write('a', 'apples');
  user.write('b', 'bananas');
  return user;
}

async function run(replies, settings = {}, fields = {}) {
  const [user, server] = [userWithFiles(), await chatServer(...replies)];
  user.agentOn(server.url, { retries: 1, ...settings }, fields);
  return { ...(await user.task()), server, replied: repliedTo(server) };
}

/** Runs a task that must succeed for each list of replies, on a server of its own. */
async function runAll(lists) {
  const servers = await Promise.all(lists.map((replies) => chatServer(...replies)));
  const records = await userWithFiles().tasksOn(servers.map(({ url }) => ({ url, settings: { retries: 1 } })));
  return servers.map((server, at) => ({ server, record: records[at], replied: repliedTo(server) }));
}

test('keeps parallel calls apart when all are at index 0', async () => {
  const cases = [
    ['distinct ids', 'one', 'two'],
    ['no ids', undefined, undefined],
    ['blank ids', '', ''],
    ['the same id', 'same', 'same'],
  ];
  const reply = (first, second) =>
    frames(
      ...[fragment({ index: 0, id: first }, 'read', ''), fragment({ index: 0 }, undefined, '{"path":"a"}')],
      ...[fragment({ index: 0, id: second }, 'read', '{"pa'), fragment({ index: 0 }, undefined, 'th":"b"}')],
      delta({}, 'stop'),
    );
  const results = await runAll(cases.map(([, ...ids]) => [reply(...ids), reply(...ids), 'Done.']));
  for (const [at, [name]] of cases.entries()) {
    const { server, replied } = results[at];
    const read = server.toolResults().map((result) => /apples|bananas/.exec(result)?.[0]);
    expect(read.join(), name).toBe('apples,bananas,apples,bananas');
    const ids = replied.flatMap((message) => message.tool_calls.map(({ id }) => id));
    expect(new Set(ids.filter(Boolean)).size, name).toBe(4);
    expect(
      server.requests[2].body.messages.flatMap((message) => message.tool_call_id ?? []),
      name,
    ).toEqual(ids);
  }
});

test('answers broken arguments with a tool error, and keeps the history valid', async () => {
  const { exitCode, server, replied } = await run([calls(['read', '{"path": "a'], ['read', '[1]']), 'Done.']);
  expect(exitCode).toBe(0);
  expect(server.toolResults()[0]).toContain('JSON');
  expect(replied[0].tool_calls.map((call) => JSON.parse(call.function.arguments))).toEqual([
    { invalid_arguments: '{"path": "a' },
    { invalid_arguments: '[1]' },
  ]);
});

const HI = delta({ content: 'Hi.' });
const STOP = delta({}, 'stop');

test('accepts a whole reply that strays from the standard', async () => {
  const cases = [
    ['[DONE] without a finish reason', frames(HI, DONE)],
    ['a finish reason without [DONE]', frames(HI, STOP)],
    ['no blank line at the end', frames(HI, 'data: [DONE]')],
    ['a BOM, comments and CRLF', frames(`\uFEFF${HI}: wait\n\n${STOP}`.replaceAll('\n', '\r\n'))],
    [
      'chunks without choices',
      frames(frame({ prompt_filter_results: [] }), HI, delta({}, ''), STOP, frame({ choices: null })),
    ],
    ['the wrong content type', answer('text/plain', HI + STOP)],
    ['a socket left open', (response) => void response.writeHead(200, SSE).write(HI + STOP + DONE)],
    [
      'one JSON document',
      answer('application/json', JSON.stringify({ choices: [{ message: { content: 'Hi.' }, finish_reason: 'stop' }] })),
    ],
  ];
  const results = await runAll(cases.map(([, reply]) => [reply]));
  for (const [at, [name]] of cases.entries()) expect(results[at].record.output, name).toBe('Hi.');
});

test.each([
  ['neither a finish reason nor [DONE]', 'cut_stream', frames(HI)],
  ['half an event', 'cut_stream', frames(HI, 'data: {"choi')],
  ['a reset', 'cut_stream', (response) => void response.writeHead(200, SSE).write(HI, () => response.destroy())],
  ['an error and then a stop', 'rate_limit', frames(HI, frame({ error: { code: 429, message: 'No.' } }), STOP, DONE)],
  ['a stop and then an error', 'overloaded', frames(HI, STOP, frame({ error: 'Lost.' }), DONE)],
  ['"error" as its finish reason', 'overloaded', frames(HI, delta({}, 'error'), DONE)],
  ['an error outside any event', 'bad_request', frames(HI, 'error: {"code":400,"message":"No."}\n\n')],
  ['an error as its whole body', 'quota', answer('application/json', '{"error":{"code":"insufficient_quota"}}')],
  ['an event that is not JSON', 'malformed_reply', frames(HI, frame('{oops'), STOP, DONE)],
  ['a promised call missing', 'malformed_reply', frames(HI, delta({}, 'tool_calls'), DONE)],
])('fails a reply with %s as %s', async (_, kind, reply) => {
  const { exitCode, step } = await run([reply]);
  expect({ exitCode, kind: step.failure.kind }).toEqual({ exitCode: 4, kind });
});

test('does not take keep-alive comments for progress', async () => {
  const pinging = (response) => {
    response.writeHead(200, SSE).write(HI);
    const timer = setInterval(() => response.write(': ping\n\n'), 10);
    response.on('close', () => clearInterval(timer));
  };
  expect((await run([pinging], { 'stream-idle-timeout-ms': 150 })).step.failure.kind).toBe('stalled');
});

test.each([0, -1])('waits for a slow server when the timeouts are %i', async (limit) => {
  const slow = async (response) => {
    await sleep(50);
    response.writeHead(200, SSE).write(HI);
    await sleep(50);
    response.end(STOP);
  };
  const { exitCode } = await run([slow], {
    'stream-idle-timeout-ms': limit,
    'stream-first-response-timeout-ms': limit,
  });
  expect(exitCode).toBe(0);
});

test('refuses a reply past the size limit without trying again', async () => {
  const endless = (response) => {
    const comment = `:${'x'.repeat(1 << 20)}\n`;
    response
      .writeHead(200, SSE)
      .on('drain', () => response.write(comment))
      .write(comment);
  };
  const { step, server } = await run([endless], { retries: 3 });
  expect(step.failure.message).toContain('limit of 128 MiB');
  expect(server.requests).toHaveLength(1);
});

const CALL = fragment({ index: 0, id: 'c' }, 'ls', '{}');
const detail = (fields) => ({ type: 'reasoning.text', index: 0, ...fields });

test('sends back reasoning in the fields that it came in', async () => {
  const cases = [
    ['reasoning_content', [{ reasoning_content: 'Hm' }, { reasoning_content: 'm.' }], { reasoning_content: 'Hmm.' }],
    ['an empty reasoning_content', [{ reasoning_content: '' }], { reasoning_content: '' }],
    ['no field that the server did not send', [{ reasoning: 'Hmm.' }], {}],
    [
      'reasoning_details',
      [
        { reasoning_details: [detail({ text: 'Hm' })] },
        { reasoning_details: [detail({ text: 'm.', signature: 's' })] },
      ],
      { reasoning_details: [detail({ text: 'Hmm.', signature: 's' })] },
    ],
  ];
  const results = await runAll(
    cases.map(([, deltas]) => [frames(...deltas.map((fields) => delta(fields)), CALL, DONE), 'Done.']),
  );
  for (const [at, [name, , fields]] of cases.entries())
    expect(results[at].replied, name).toEqual([
      { role: 'assistant', content: null, tool_calls: expect.any(Array), ...fields },
    ]);
});

test('gives DeepSeek reasoning_content on every reply', async () => {
  const { replied } = await run([frames(CALL, DONE), 'Done.'], {}, { provider: 'deepseek' });
  expect(replied[0].reasoning_content).toBe('');
});

test("sends back Gemini's thought signature on its call", async () => {
  const extra_content = { google: { thought_signature: 'signed' } };
  const { replied } = await run([frames(fragment({ id: 'c', extra_content }, 'ls', '{}'), STOP), 'Done.']);
  expect(replied[0].tool_calls[0].extra_content).toEqual(extra_content);
});

test.each([
  ['a token count that is text', frame({ choices: [], usage: { prompt_tokens: '7' } }), '"prompt_tokens":"7"'],
  [
    'a cached count that is text',
    frame({ usage: { prompt_tokens_details: { cached_tokens: 'x' } } }),
    '"cached_tokens":"x"',
  ],
  ['a part without a type', delta({ content: [{ text: 'Hi' }] }), '{"text":"Hi"}'],
  [
    'a signature that is a number',
    fragment({ extra_content: { google: { thought_signature: 1 } } }, 'ls', '{}'),
    '"ls"',
  ],
])('refuses and quotes a reply with %s', async (_, event, quoted) => {
  const { step } = await run([frames(event, delta({}, 'stop'), DONE)]);
  expect(step.failure.kind).toBe('malformed_reply');
  expect(step.failure.message).toContain(quoted);
});
