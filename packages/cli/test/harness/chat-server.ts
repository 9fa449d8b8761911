import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export const frame = (data) => `data: ${typeof data === 'string' ? data : JSON.stringify(data)}\n\n`;
export const delta = (content, finish = null) =>
  frame({ choices: [{ index: 0, delta: content, finish_reason: finish }] });

/** A reply that calls tools: `calls(['read', { path: 'a' }], ...)`. */
export const calls = (...list) => ({ calls: list });

/** A reply that is an HTTP error. */
export const httpError =
  (status, error = { message: 'No.' }, headers = {}) =>
  (response) =>
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify({ error }));

/** A reply made of these frames and nothing else. */
export const frames =
  (...list) =>
  (response) =>
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(list.join(''));

/** A reply that never comes. */
export const silence = () => {};

function framesOf(reply, turn) {
  const { text: content, calls: list = [], finish, usage } = typeof reply === 'string' ? { text: reply } : reply;
  const toolCalls = list.map(([name, args], index) => ({
    index,
    id: `call_${turn}_${index}`,
    type: 'function',
    function: { name, arguments: typeof args === 'string' ? args : JSON.stringify(args) },
  }));
  return frames(
    delta({ role: 'assistant', content, ...(list.length > 0 && { tool_calls: toolCalls }) }),
    delta({}, finish ?? (list.length > 0 ? 'tool_calls' : 'stop')),
    frame({ choices: [], usage: usage ?? { prompt_tokens: 10, completion_tokens: 5 } }),
    frame('[DONE]'),
  );
}

/**
 * A chat completions server on loopback that gives these replies in order, and then repeats the last. A reply is a
 * text, `{ text, calls, finish, usage }`, or a function of the response and the request. A function either writes the
 * response itself, or returns `{ reply }`.
 */
export async function chatServer(...replies) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const raw = await text(incoming);
    const request = { url: incoming.url, headers: incoming.headers, raw, body: raw && JSON.parse(raw), at: Date.now() };
    const turn = requests.push(request);
    const next = replies[Math.min(turn, replies.length) - 1];
    const reply = typeof next === 'function' ? (await next(response, request))?.reply : next;
    if (reply !== undefined) framesOf(reply, turn)(response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  const lastMessages = () => requests.at(-1).body.messages;
  return {
    url: `http://127.0.0.1:${server.address().port}/v1`,
    requests,
    /** The tool results that the model had been sent by the last request. */
    toolResults: () => lastMessages().flatMap(({ role, content }) => (role === 'tool' ? [content] : [])),
    offeredTools: () => requests.at(-1).body.tools.map((tool) => tool.function.name),
  };
}

/** A reply chosen by what a step has been told: `answer(task, messages)` gives a reply, or a promise of one. */
export const byTask = (answer) => async (response, request) => {
  const { messages } = request.body;
  const reply = await answer(messages[1].content, messages);
  return typeof reply === 'function' ? void reply(response) : { reply };
};

/** A reply that is held back until `release(reply)` is called. */
export function held() {
  let release = () => {};
  const reply = new Promise((resolve) => {
    release = resolve;
  });
  return { reply, release };
}
