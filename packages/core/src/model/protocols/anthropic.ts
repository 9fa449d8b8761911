import { AnthropicMessagesLanguageModel, getModelCapabilities } from '@ai-sdk/anthropic/internal';
import type { ProfileSettings } from '../../profiles/schemas.ts';
import type { Endpoint } from '../endpoint.ts';
import type { Fields } from '../json.ts';
import type { Protocol } from '../sdk/protocol.ts';
import { splitSampling } from '../sdk/sampling.ts';
import { messagesReader } from './anthropic-reader.ts';
import { cachingOf } from './caching.ts';
import { thinkingBudget } from './thinking-budget.ts';

/** The protocol requires a limit. The SDK's own, for a model that it doesn't know, is too small to write a long file. */
const UNKNOWN_MODEL_MAX_TOKENS = 8192;
const SMALLEST_BUDGET = 1024;
/** The SDK takes a Claude whose name it doesn't know for the newest, but gateways spell older ones in their own ways. */
const BEFORE_4_7 = /claude-(\w+-)?4(?![.-][7-9]\b)/;

type Thinking = { type: 'disabled' | 'adaptive' } | { type: 'enabled'; budgetTokens: number };

export function protocol(endpoint: Endpoint, params: Fields): Protocol {
  const { root, member, isOfficial } = endpoint;
  const { sampling, rest } = splitSampling(params);
  const known = getModelCapabilities(member.model);
  // Budgets went when the sampling parameters did, with Opus 4.7. The SDK's own flag for that leaves out several models.
  const rejectsBudget = known.rejectsSamplingParameters && !BEFORE_4_7.test(member.model);
  const thinking = thinkingOf(member.settings, rejectsBudget, sampling.maxOutputTokens);
  const effort = thinking?.type === 'adaptive' ? member.settings['reasoning.effort'] : undefined;
  // The SDK adds the budget to the limit, but the profile's max_tokens is the whole of it.
  const budget = thinking?.type === 'enabled' && !known.rejectsBudgetThinking ? thinking.budgetTokens : 0;
  const given = sampling.maxOutputTokens;
  const usual = known.isKnownModel ? undefined : Math.max(known.maxOutputTokens, UNKNOWN_MODEL_MAX_TOKENS);
  const caching = cachingOf(endpoint);
  const cacheControl = caching && { type: 'ephemeral', ...(caching.lifetime !== '5m' && { ttl: '1h' }) };
  return {
    languageModel: (fetch) =>
      new AnthropicMessagesLanguageModel(member.model, {
        provider: 'anthropic.messages',
        baseURL: root,
        headers: {},
        fetch,
        // Otherwise any tool brings a beta header that errand has no use for, and that gateways refuse.
        supportsNativeStructuredOutput: false,
      }),
    options: {
      ...sampling,
      maxOutputTokens: given === undefined ? usual : Math.max(1, given - budget),
      providerOptions: {
        anthropic: {
          thinking,
          effort: effort === 'minimal' ? 'low' : effort,
          // Streaming of arguments is asked for by a field that gateways refuse.
          toolStreaming: isOfficial,
          // The server moves this marker to the last block itself, so no earlier message ever changes.
          cacheControl: caching?.hasFields ? cacheControl : undefined,
        },
      },
    },
    systemOptions: { anthropic: { cacheControl } },
    // A server that may not know the request's own marker gets the older kind, on the last block.
    lastMessageOptions: caching && !caching.hasFields ? { anthropic: { cacheControl } } : undefined,
    turnList: { field: 'messages', hasSystem: false },
    bodyFields: rest,
    newReader: messagesReader,
    hasImageResults: true,
  };
}

function thinkingOf(settings: ProfileSettings, rejectsBudget: boolean, maxTokens = Infinity): Thinking | undefined {
  const { 'reasoning.enabled': enabled, 'reasoning.budgetTokens': given } = settings;
  if (enabled === false || given === 0) return { type: 'disabled' };
  if (settings['reasoning.adaptiveThinking']) return { type: 'adaptive' };
  const budget = thinkingBudget(settings);
  if (budget === undefined) return undefined;
  if (given !== undefined) return { type: 'enabled', budgetTokens: Math.max(SMALLEST_BUDGET, given) };
  if (rejectsBudget) return { type: 'adaptive' };
  return { type: 'enabled', budgetTokens: Math.max(SMALLEST_BUDGET, Math.min(budget, Math.floor(maxTokens / 2))) };
}
