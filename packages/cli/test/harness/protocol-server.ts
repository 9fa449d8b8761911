import { LLMock } from '@copilotkit/aimock';
import { chatServer } from './chat-server.ts';

/** The provider that speaks each protocol. */
export const PROTOCOLS = {
  chat: 'openai-compatible',
  responses: 'openai-responses',
  anthropic: 'anthropic',
  gemini: 'gemini',
};

// All tests share one, since each leaves behind an AsyncLocalStorage that slows every later promise in the process.
const mock = new LLMock({ port: 0 });
let lastUse = mock.start();

/** aimock's answer to a request. It holds one reply at a time, so requests take turns. */
function render(reply, { url, raw, headers }) {
  const answered = lastUse.then(async () => {
    // Its pieces are 20 characters each, which would make hundreds of events of a long reply.
    const chunkSize = Math.max(20, Math.ceil(JSON.stringify(reply).length / 20));
    mock.reset().on({}, reply, { chunkSize });
    const answer = await fetch(mock.url + url, {
      method: 'POST',
      body: raw,
      headers: { 'content-type': headers['content-type'] },
    });
    return { status: answer.status, type: answer.headers.get('content-type'), text: await answer.text() };
  });
  lastUse = answered.catch(() => {});
  return answered;
}

/**
 * aimock, giving these replies in order and then repeating the last, behind a server that keeps each request as it was
 * sent. A reply is an aimock response, to which `edit` may add a change of its events, or a function that writes the
 * response itself.
 */
export async function protocolServer(protocol, ...replies) {
  const relay =
    ({ edit = (events) => events, hold = false, ...reply }) =>
    async (response, request) => {
      const { status, type, text } = await render(reply, request);
      response.writeHead(status, { 'content-type': type });
      response.write(edit(text.split(/(?<=\n\n)/)).join(''));
      if (!hold) response.end();
    };
  const server = await chatServer(...replies.map((reply) => (typeof reply === 'function' ? reply : relay(reply))));
  const url = protocol === 'gemini' ? server.url.replace(/\/v1$/, '') : server.url;
  return { url, requests: server.requests, provider: PROTOCOLS[protocol] };
}

export const toolCall = (name, args, id) => ({ name, arguments: JSON.stringify(args), ...(id && { id }) });
