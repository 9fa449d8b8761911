import type {
  LanguageModelV3,
  LanguageModelV3CallOptions,
  LanguageModelV3Message,
  SharedV3ProviderOptions,
} from '@ai-sdk/provider';
import type { Endpoint } from '../endpoint.ts';
import type { Fields } from '../json.ts';
import type { ModelRequest } from '../model.ts';
import type { ReplyReader } from './reader.ts';

export type SdkReply = Extract<LanguageModelV3Message, { role: 'assistant' }>;

/** What differs between the protocols. One serves many conversations at once, so it keeps nothing of a request. */
export interface Protocol {
  languageModel(fetch: typeof globalThis.fetch): LanguageModelV3;
  options: Omit<LanguageModelV3CallOptions, 'prompt'>;
  /** For provider options that depend on the conversation. */
  providerOptionsFor?(request: ModelRequest): SharedV3ProviderOptions;
  systemOptions?: SharedV3ProviderOptions;
  lastMessageOptions?: SharedV3ProviderOptions | undefined;
  toolOptions?: { strict: boolean };
  /** The fields that declare these tools, unless that is left to the SDK. */
  toolFields?(tools: ModelRequest['tools']): Fields | undefined;
  /** Where the body has its turns, if what the SDK makes of a turn doesn't depend on the others. */
  turnList?: { field: string; hasSystem: boolean };
  /** Laid over the body that the SDK writes. */
  bodyFields: Fields;
  newReader(): ReplyReader;
  /** Whether a tool result may hold images. If not, they follow in a user message. */
  hasImageResults: boolean;
  /** Applies the protocol's rules for sending back an earlier reply. */
  resend?(reply: SdkReply): SdkReply;
}

export type ProtocolFactory = (endpoint: Endpoint, params: Fields) => Protocol;
