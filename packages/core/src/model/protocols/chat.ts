import { OpenAICompatibleChatLanguageModel } from '@ai-sdk/openai-compatible';
import type { JSONObject } from '@ai-sdk/provider';
import type { Endpoint } from '../endpoint.ts';
import { type Fields, merged } from '../json.ts';
import type { Protocol, SdkReply } from '../sdk/protocol.ts';
import { ChatReader } from './chat-reader.ts';

export function protocol(endpoint: Endpoint, params: Fields): Protocol {
  const { root, member } = endpoint;
  const fields = { ...reasoningFields(endpoint), ...params };
  return {
    languageModel: (fetch) =>
      new OpenAICompatibleChatLanguageModel(member.model, {
        // The SDK files a thought signature under this name, and sends it back only from `google`.
        provider: 'google',
        url: ({ path }) => root + path,
        headers: () => ({}),
        fetch,
        includeUsage: true,
        transformRequestBody: (body) => merged(body, fields),
      }),
    options: {},
    turnList: { field: 'messages', hasSystem: true },
    bodyFields: {},
    newReader: () => new ChatReader(),
    hasImageResults: false,
    resend: (reply) => resend(reply, endpoint),
  };
}

const isAt = ({ provider, root }: Endpoint, name: string): boolean => provider === name || root.includes(name);

/** Chat completions has an effort but no switch, so some servers have added their own. */
function reasoningFields(endpoint: Endpoint): Fields {
  const { 'reasoning.enabled': enabled, 'reasoning.effort': effort } = endpoint.member.settings;
  if (enabled === undefined && !effort) return {};
  const isOn = enabled !== false;
  if (isAt(endpoint, 'openrouter')) return { reasoning: isOn && effort ? { effort } : { enabled: isOn } };
  if (!isAt(endpoint, 'deepseek')) return { reasoning_effort: isOn ? effort : 'none' };
  return { thinking: { type: isOn ? 'enabled' : 'disabled' }, reasoning_effort: isOn ? effort : undefined };
}

/** `reasoning_content` and `reasoning_details` go back only if they came: a server that never sent one may refuse it. */
function resend({ content }: SdkReply, endpoint: Endpoint): SdkReply {
  // DeepSeek wants the field on every reply, even one that another backend wrote.
  const fields: JSONObject = isAt(endpoint, 'deepseek') ? { reasoning_content: '' } : {};
  for (const part of content) {
    const chat = part.providerOptions?.chat;
    if (part.type !== 'reasoning' || !chat) continue;
    if (chat.isReasoningContent) fields.reasoning_content = part.text;
    if (chat.details) fields.reasoning_details = chat.details;
  }
  const firstCall = content.find((part) => part.type === 'tool-call');
  if (firstCall && isAt(endpoint, 'generativelanguage')) {
    firstCall.providerOptions ??= { google: { thoughtSignature: 'skip_thought_signature_validator' } };
  }
  return {
    role: 'assistant',
    content: content.filter((part) => part.type !== 'reasoning'),
    providerOptions: { openaiCompatible: fields },
  };
}
