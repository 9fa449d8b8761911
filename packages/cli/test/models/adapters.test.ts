import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { chatServer, delta, frame, frames } from '../harness/chat-server.ts';
import { protocolServer, toolCall } from '../harness/protocol-server.ts';
import { newUser } from '../harness/user.ts';

const streamOf = (...events) => frames(...events.map(frame));
const WRITE = { content: 'Writing.', toolCalls: [toolCall('write', { path: 'new.txt', content: 'x' })] };

async function onStreams(provider, ...streams) {
  const user = newUser();
  const { url, requests } = await chatServer(...streams);
  user.agentOn(url, { retries: 1 }, { provider });
  user.write('a.txt', 'apples\n');
  return { ...(await user.task()), requests };
}

test('Messages: what a block starts with is part of the reply, and goes back without citations', async () => {
  const message = (stop_reason, ...blocks) =>
    streamOf(
      { type: 'message_start', message: { usage: { input_tokens: 1 } } },
      ...blocks.flatMap(([content_block, ...deltas], index) => [
        { type: 'content_block_start', index, content_block },
        ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
        { type: 'content_block_stop', index },
      ]),
      { type: 'message_delta', delta: { stop_reason }, usage: { output_tokens: 1 } },
      { type: 'message_stop' },
    );
  const thinking = { type: 'thinking', thinking: 'Look first.', signature: 'signed' };
  const call = { type: 'tool_use', id: 'id1', name: 'read', input: { path: 'a.txt' } };
  const answer = [
    { type: 'text', text: 'Not ' },
    { type: 'text_delta', text: 'safe.' },
  ];
  const said = { type: 'text', text: 'Reading.' };
  const citation = { type: 'citations_delta', citation: { type: 'web_search_result_location' } };
  const { record, requests } = await onStreams(
    'anthropic',
    message('tool_use', [thinking], [said, citation], [call]),
    message('end_turn', answer),
  );
  expect(record.output).toBe('Not safe.');
  expect(requests[1].body.messages[1].content).toEqual([thinking, said, call]);
});

test('Responses: calls and text that only the last event holds are taken, and an unknown item is not', async () => {
  const completed = (...output) => ({ type: 'response.completed', response: { output } });
  const said = (text) => ({ type: 'message', id: 'm', content: [{ type: 'output_text', text }] });
  const call = { type: 'function_call', call_id: 'id1', name: 'read', arguments: '{"path":"a.txt"}' };
  const { record, requests } = await onStreams(
    'openai-responses',
    streamOf(
      { type: 'response.output_text.delta', item_id: 'm', delta: 'Reading.' },
      completed(said('Reading.'), call),
    ),
    streamOf(
      { type: 'response.output_item.done', output_index: 0, item: { type: 'novelty' } },
      completed(said('Done.')),
    ),
  );
  expect(record.output).toBe('Done.');
  expect(requests[1].body.input.slice(2)).toMatchObject([
    { content: [{ text: 'Reading.' }] },
    call,
    { call_id: 'id1', output: expect.stringContaining('apples') },
  ]);
});

test.each([
  [
    'anthropic',
    'cut_stream',
    (event) => event.replace(/content_block_stop/g, 'novelty').replace('n":"tool_use', 'n":"end_turn'),
  ],
  [
    'responses',
    'cut_stream',
    (event) => event.replace(/output_item\.done/g, 'novelty').replace('"output":', '"other":'),
  ],
  ['gemini', 'malformed_reply', (event) => event.replace('"name":"write",', '').replace('FUNCTION_CALL', 'STOP')],
])('%s: the words before a broken call are not taken for the answer', async (protocol, kind, change) => {
  const user = newUser();
  const server = await protocolServer(protocol, { ...WRITE, edit: (events) => events.map(change) });
  user.agentOn(server.url, { retries: 1 }, { provider: server.provider });
  expect(await user.task()).toMatchObject({ exitCode: 4, step: { failure: { kind } } });
  expect(existsSync(join(user.project, 'new.txt'))).toBe(false);
});

test('chat: writes to the cache, and reasoning that only the total counts, are in the usage', async () => {
  const prompt_tokens_details = { cached_tokens: 100, cache_write_tokens: 200 };
  const usage = { prompt_tokens: 900, completion_tokens: 9, total_tokens: 1003, prompt_tokens_details };
  const { record } = await onStreams('openai-compatible', frames(delta('Done.', 'stop'), frame({ usage })));
  expect(record.usage).toMatchObject({
    inputTokens: 900,
    outputTokens: 103,
    cacheReadTokens: 100,
    cacheWriteTokens: 200,
  });
});

test('chat: usage that comes inside the choice is counted', async () => {
  const usage = { prompt_tokens: 900, completion_tokens: 9, cached_tokens: 100 };
  const last = { choices: [{ delta: { content: 'Done.' }, finish_reason: 'stop', usage }] };
  const { record } = await onStreams('moonshot', streamOf(last));
  expect(record.usage).toMatchObject({ inputTokens: 900, outputTokens: 9, cacheReadTokens: 100 });
});

const ID = { type: 'string', pattern: '^T-' };

test.each([
  ['as it is', { properties: { id: ID } }, { parametersJsonSchema: { properties: { id: ID } } }],
  [
    'with its references written out',
    { properties: { id: { $ref: '#/$defs/id' } }, $defs: { id: ID } },
    { parameters: { properties: { id: { type: 'string' } } } },
  ],
])("Gemini: a tool's schema is sent %s", async (_, schema, sent) => {
  const user = newUser();
  const server = await protocolServer('gemini', { toolCalls: [toolCall('submit', { id: 'T-1' })] });
  user.agentOn(server.url, { retries: 1 }, { provider: server.provider });
  user.write('schema.json', { type: 'object', ...schema });
  expect((await user.task(['--output-schema', 'schema.json'])).exitCode).toBe(0);
  expect(server.requests[0].body.tools[0].functionDeclarations.find(({ name }) => name === 'submit')).toMatchObject(
    sent,
  );
});
