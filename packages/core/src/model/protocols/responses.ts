import { OpenAIResponsesLanguageModel } from '@ai-sdk/openai/internal';
import { fingerprint } from '../balancer/shared-state.ts';
import type { Endpoint } from '../endpoint.ts';
import type { Fields } from '../json.ts';
import type { ModelRequest } from '../model.ts';
import type { Protocol, SdkReply } from '../sdk/protocol.ts';
import { splitSampling } from '../sdk/sampling.ts';
import { cachingOf } from './caching.ts';
import { responsesReader } from './responses-reader.ts';

const KEYED_LENGTH = 1000;

export function protocol(endpoint: Endpoint, params: Fields): Protocol {
  const { root, member } = endpoint;
  const caching = cachingOf(endpoint);
  const { sampling, rest } = splitSampling(params);
  const { 'reasoning.enabled': enabled, 'reasoning.effort': effort } = member.settings;
  const openai = {
    // Nothing is kept at the server, so reasoning has to come back encrypted.
    store: false,
    reasoningEffort: enabled === false ? 'none' : effort,
    // The SDK knows reasoning models by name, and a deployment may have any name.
    forceReasoning: (enabled ?? effort !== undefined) || undefined,
    promptCacheRetention: caching?.lifetime === '24h' ? '24h' : undefined,
  };
  return {
    languageModel: (fetch) =>
      new OpenAIResponsesLanguageModel(member.model, {
        provider: 'openai.responses',
        url: ({ path }) => root + path,
        headers: () => ({}),
        fetch,
      }),
    options: sampling,
    providerOptionsFor: (request) => ({
      openai: { ...openai, promptCacheKey: caching?.hasFields ? cacheKey(request) : undefined },
    }),
    // The server would otherwise make every optional argument required.
    toolOptions: { strict: false },
    turnList: { field: 'input', hasSystem: true },
    bodyFields: rest,
    newReader: responsesReader,
    hasImageResults: true,
    resend,
  };
}

/** Requests that begin alike get the same key, which sends them to the same cache. */
function cacheKey({ system, messages }: ModelRequest): string {
  const task = messages[0]?.content[0];
  return fingerprint(system.slice(0, KEYED_LENGTH), task?.type === 'text' ? task.text.slice(0, KEYED_LENGTH) : '');
}

/** A reasoning item is refused unless something follows it. */
function resend(reply: SdkReply): SdkReply {
  return {
    ...reply,
    content: reply.content.slice(0, reply.content.findLastIndex(({ type }) => type !== 'reasoning') + 1),
  };
}
