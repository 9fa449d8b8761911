import { LLMock } from '@copilotkit/aimock';
import { onTestFinished } from 'vitest';
import { chatServer } from './chat-server.ts';

/** The provider that speaks each protocol. */
export const PROTOCOLS = {
  chat: 'openai-compatible',
  responses: 'openai-responses',
  anthropic: 'anthropic',
  gemini: 'gemini',
};

/**
 * aimock, giving these replies in order and then repeating the last, behind a server that keeps each request as it was
 * sent. A reply is an aimock response, to which `edit` may add a change of its events, or a function that writes the
 * response itself.
 */
export async function protocolServer(protocol, ...replies) {
  const mock = new LLMock({ port: 0 });
  await mock.start();
  onTestFinished(() => mock.stop());
  const relay =
    ({ edit = (events) => events, hold = false, ...reply }) =>
    async (response, { url, raw, headers }) => {
      // aimock's pieces are 20 characters each, which would make hundreds of events of a long reply.
      const chunkSize = Math.max(20, Math.ceil(JSON.stringify(reply).length / 20));
      mock.clearFixtures().on({}, reply, { chunkSize });
      const answer = await fetch(mock.url + url, {
        method: 'POST',
        body: raw,
        headers: { 'content-type': headers['content-type'] },
      });
      const events = (await answer.text()).split(/(?<=\n\n)/);
      response.writeHead(answer.status, { 'content-type': answer.headers.get('content-type') });
      response.write(edit(events).join(''));
      if (!hold) response.end();
    };
  const server = await chatServer(...replies.map((reply) => (typeof reply === 'function' ? reply : relay(reply))));
  const url = protocol === 'gemini' ? server.url.replace(/\/v1$/, '') : server.url;
  return { url, requests: server.requests, provider: PROTOCOLS[protocol] };
}

export const toolCall = (name, args, id) => ({ name, arguments: JSON.stringify(args), ...(id && { id }) });
