import { randomUUID } from 'node:crypto';
import { chatServer, httpError } from '../harness/chat-server.ts';
import { protocolServer } from '../harness/protocol-server.ts';

export const historyOf = (body) => body.messages ?? body.input ?? body.contents;

/** Cache markers are no part of a history's content. */
const unmarked = (value) => JSON.stringify(value, (key, field) => (key === 'cache_control' ? undefined : field));
const same = (a, b) => unmarked(a) === unmarked(b);
const partsOf = (message, type) => [message?.content ?? []].flat().filter((part) => part.type === type);
const hasRepeats = (ids) => new Set(ids).size < ids.length;

const FIELDS = {
  chat: 'model messages tools tool_choice stream stream_options reasoning_effort',
  responses: 'model input tools tool_choice stream store include reasoning prompt_cache_key',
  anthropic: 'model system messages tools tool_choice stream max_tokens thinking output_config cache_control',
  gemini: 'contents systemInstruction tools toolConfig generationConfig',
};

/** What each API refuses. `signed` maps the server's own signatures to the history that each came after. */
const RULES = {
  *chat({ messages }, { said }) {
    const calls = messages.flatMap((message) => message.tool_calls ?? []);
    if (hasRepeats(calls.map(({ id }) => id))) yield 'duplicate tool call id';
    for (const { id, function: called } of calls) {
      if (!/^[a-zA-Z0-9]{9}$/.test(id) && !said.includes(JSON.stringify(id))) yield `invalid tool call id ${id}`;
      JSON.parse(called.arguments);
    }
    let open = [];
    for (const message of [...messages, { role: 'end', content: 'end' }]) {
      if (message.role === 'tool') {
        if (message.tool_call_id !== open.shift()) yield 'a tool message answers no call';
        if (typeof message.content !== 'string') yield 'a tool message holds more than text';
        continue;
      }
      if (open.length > 0) yield 'tool_calls must be followed by tool messages';
      if (!message.content && !message.tool_calls) yield 'empty message';
      if (message.reasoning_content && !said.includes(message.reasoning_content)) yield 'foreign reasoning';
      open = (message.tool_calls ?? []).map(({ id }) => id);
    }
  },
  *responses({ input }, { signed }) {
    const ids = (type) => input.filter((item) => item.type === type).map((item) => item.call_id);
    if (hasRepeats(ids('function_call'))) yield 'duplicate call_id';
    if (!same(ids('function_call'), ids('function_call_output'))) yield 'no tool output found for function call';
    for (const [index, item] of input.entries()) {
      if (item.call_id?.length > 64) yield 'call_id is too long';
      if (item.type === 'item_reference') yield 'items are not persisted when store is false';
      if (item.type === 'function_call' && item.id && !item.id.startsWith('fc')) yield 'id must begin with fc';
      if (item.type !== 'reasoning') continue;
      if (!signed.has(item.encrypted_content)) yield 'encrypted content could not be verified';
      const next = input[index + 1];
      if (next?.type !== 'function_call' && next?.role !== 'assistant') yield 'reasoning without its following item';
    }
  },
  *anthropic({ messages, tools }, { signed }) {
    const uses = (message) => partsOf(message, 'tool_use').map(({ id }) => id);
    const ids = messages.flatMap(uses);
    if (hasRepeats(ids) || ids.some((id) => !/^[\w-]{1,64}$/.test(id))) yield 'invalid tool_use id';
    if (ids.length > 0 && !tools) yield 'tool_use blocks need tools';
    if (messages[0].role !== 'user' || messages.at(-1).role !== 'user') yield 'must begin and end with the user';
    for (const [index, message] of messages.entries()) {
      const wanted = uses(messages[index - 1]);
      const leading = message.content.slice(0, wanted.length).map((part) => part.tool_use_id);
      if (!same(leading, wanted) || partsOf(message, 'tool_result').length !== wanted.length) yield 'unpaired tool_use';
      if (message.content.length === 0 || partsOf(message, 'text').some(({ text }) => !text.trim())) yield 'empty text';
      for (const { signature } of partsOf(message, 'thinking'))
        if (!same(signed.get(signature), messages.slice(0, index))) yield 'invalid signature in thinking block';
    }
  },
  *gemini({ contents }, { signed }) {
    const names = (content, kind) => (content?.parts ?? []).flatMap((part) => part[kind]?.name ?? []);
    for (const [index, content] of [...contents, undefined].entries()) {
      if (!same(names(contents[index - 1], 'functionCall'), names(content, 'functionResponse')))
        yield 'function responses must match the function calls';
      if (!content) continue;
      if (content.parts.length === 0) yield 'contents.parts must not be empty';
      const call = content.parts.find((part) => part.functionCall);
      if (call && !call.thoughtSignature) yield 'function call is missing a thought_signature';
      for (const { thoughtSignature: mark } of content.parts)
        if (mark && mark !== 'skip_thought_signature_validator' && !signed.has(mark)) yield 'corrupted signature';
    }
  },
};

const OVERFLOWS = {
  chat: (size, window) => `This model's maximum context length is ${window} tokens. You requested ${size} tokens.`,
  responses: () => 'Your input exceeds the context window of this model.',
  anthropic: (size, window) => `prompt is too long: ${size} tokens > ${window} maximum`,
  gemini: (size, window) => `The input token count (${size}) exceeds the maximum number of tokens allowed (${window}).`,
};

/**
 * A server that gives these replies in order, signs its reasoning, counts a token for every four bytes, and refuses what
 * the real API refuses. A request without tools gets `summary`. `param` is one more field that it accepts.
 */
export async function strictServer(protocol, replies, { window = Infinity, summary = undefined, param = '' } = {}) {
  const turns = await protocolServer(protocol, ...replies);
  const summaries = await protocolServer(protocol, summary ?? { content: 'Notes so far.' });
  const memory = { signed: new Map(), said: '' };
  const [refusals, overflows] = [[], []];
  const front = await chatServer(async (response, { url, raw, body }) => {
    const known = [...FIELDS[protocol].split(' '), param];
    const extra = Object.keys(body).filter((field) => !known.includes(field));
    const problems = [...extra.map((field) => `${field}: extra input`), ...RULES[protocol](body, memory)];
    refusals.push(...problems);
    if (problems.length > 0) return void httpError(400, { message: problems[0] })(response);
    const size = Math.ceil(raw.length / 4);
    if (size > window) {
      overflows.push(size);
      return void httpError(400, { message: OVERFLOWS[protocol](size, window) })(response);
    }
    const answer = await fetch(new URL(url, (body.tools ? turns : summaries).url), {
      method: 'POST',
      body: raw,
      headers: { 'content-type': 'application/json' },
    });
    const signature = randomUUID();
    memory.signed.set(signature, historyOf(body));
    const events = (await answer.text())
      .replace(/"(signature|encrypted_content)":"[^"]+"/g, `"$1":"${signature}"`)
      .replace('{"functionCall"', `{"thoughtSignature":"${signature}","functionCall"`)
      .replace(/"(prompt_tokens|input_tokens|promptTokenCount)":\d+/g, `"$1":${size}`);
    memory.said += events;
    response.writeHead(answer.status, { 'content-type': answer.headers.get('content-type') }).end(events);
  });
  return {
    url: protocol === 'gemini' ? front.url.replace(/\/v1$/, '') : front.url,
    fields: { provider: turns.provider, model: protocol === 'gemini' ? 'gemini-3-pro' : 'm' },
    /** The requests that it accepted. */
    turns: turns.requests,
    summaries: summaries.requests,
    refusals,
    overflows,
    hasSigned: (request) => [...memory.signed.keys()].some((signature) => request.raw.includes(signature)),
  };
}

/** Puts the subagent `agent` on a balancer of these profiles. */
export function failOver(user, ...profiles) {
  user.balancer('all', 'failover', profiles);
  user.subagent('agent', 'all');
}
