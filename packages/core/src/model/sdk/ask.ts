import { type JSONSchema7, TypeValidationError } from '@ai-sdk/provider';
import { errorMessage } from '../../usage-error.ts';
import type { Endpoint } from '../endpoint.ts';
import { Fault } from '../fault.ts';
import type { ModelRequest } from '../model.ts';
import { idClaimer } from './call-ids.ts';
import { type Collected, collect } from './collect.ts';
import { continuationOf } from './continuation.ts';
import { fetchReply, type SdkRequest } from './fetch.ts';
import { promptFor } from './prompt.ts';
import type { Protocol } from './protocol.ts';
import { unlawfulReply } from './reader.ts';

/** Gemini's SDK asks again for as long as the server says that a reply continues. */
const MOST_REQUESTS = 16;

/** One attempt through the SDK, from the transcript to the reply. */
export async function askOnce(
  endpoint: Endpoint,
  protocol: Protocol,
  request: ModelRequest,
  signal: AbortSignal,
): Promise<Collected> {
  let reader = protocol.newReader();
  let requests = 0;
  const toolFields = protocol.toolFields?.(request.tools);
  const { unconverted, whole } = continuationOf(request, endpoint.origin, protocol);
  const model = protocol.languageModel((url, init) => {
    if (++requests > MOST_REQUESTS) throw new Fault('malformed_reply', 'never ends its reply', { isTransient: false });
    reader = protocol.newReader();
    // As bundled, the SDK hands over the data, and not its JSON.
    const body = whole(typeof init?.body === 'string' ? JSON.parse(init.body) : init?.body);
    const { messages, replyRoom, draft } = request;
    const sent = { ...init, url, body, messages, replyRoom, draft } as SdkRequest;
    return fetchReply(endpoint, sent, { ...protocol.bodyFields, ...toolFields }, reader, signal);
  });
  const { stream } = await model.doStream({
    ...protocol.options,
    ...(protocol.providerOptionsFor && { providerOptions: protocol.providerOptionsFor(request) }),
    prompt: promptFor(unconverted, endpoint.origin, protocol),
    tools: (toolFields ? [] : request.tools).map(({ name, description, parameters }) => ({
      type: 'function',
      name,
      description,
      inputSchema: parameters as JSONSchema7,
      ...protocol.toolOptions,
    })),
  });
  const collected = await collect(stream, idClaimer(request.messages));
  return { ...collected, parts: [...(reader.extraParts?.() ?? []), ...collected.parts] };
}

/** The SDK throws when it can't express the request, or when the reply's events are not of its protocol. */
export function sdkFault(error: unknown): Fault {
  // For an event that fails its schema, the SDK's message lists each way in which it fails every other event's too.
  const said = TypeValidationError.isInstance(error) ? JSON.stringify(error.value) : errorMessage(error);
  const isRequest = error instanceof Error && /InvalidArgument|InvalidPrompt|Unsupported/.test(error.name);
  return isRequest ? new Fault('bad_request', "can't be sent this request", { said }) : unlawfulReply(said);
}
