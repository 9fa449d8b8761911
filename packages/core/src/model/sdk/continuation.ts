import { asFields, asList, type Fields } from '../json.ts';
import { callsOf, type Message } from '../messages.ts';
import type { ModelRequest } from '../model.ts';
import type { Protocol } from './protocol.ts';

/** The start of a conversation, and what the SDK made of it. */
interface Converted extends Pick<ModelRequest, 'system' | 'messages'> {
  protocol: Protocol;
  turns: unknown[];
}

export interface Continuation {
  /** The part of the request that the SDK has to convert. */
  unconverted: ModelRequest;
  /** Makes the SDK's body for that part into the body for the whole. */
  whole(body: Fields): Fields;
}

/** By the conversation's first message. */
const latest = new WeakMap<object, Converted>();

const isReply = (turn: unknown): boolean => asFields(turn).role === 'assistant';

/** A reply with a call is never left out, and after anything but a reply it is never joined to what came before. */
function beginsTurn(messages: readonly Message[], at: number): boolean {
  const message = messages[at];
  return message?.role === 'assistant' && callsOf(message).length > 0 && !isReply(messages[at - 1]);
}

function isContinued(before: Converted, { system, messages }: ModelRequest, origin: string): boolean {
  const { length } = before.messages;
  return (
    before.system === system &&
    beginsTurn(messages, length) &&
    // Another backend's calls are numbered from the start.
    messages.slice(length).every((message) => message.role !== 'assistant' || message.origin === origin) &&
    before.messages.every((message, at) => message === messages[at])
  );
}

/** What the next request can keep. A marker on the last message moves on, so then the last reply is converted again. */
function lasting(converted: Converted): Converted | undefined {
  const { protocol, messages, turns } = converted;
  if (!protocol.lastMessageOptions) return converted;
  const at = messages.findLastIndex(isReply);
  if (!beginsTurn(messages, at)) return undefined;
  return { ...converted, messages: messages.slice(0, at), turns: turns.slice(0, turns.findLastIndex(isReply)) };
}

/** Spares the SDK the messages that it converted for the request before, so that a late turn costs what an early one does. */
export function continuationOf(request: ModelRequest, origin: string, protocol: Protocol): Continuation {
  const [first] = request.messages;
  if (!protocol.turnList || !first) return { unconverted: request, whole: (body) => body };
  const { field, hasSystem } = protocol.turnList;
  const { system } = request;
  const messages = [...request.messages];
  const last = latest.get(first);
  const before = last?.protocol === protocol && isContinued(last, request, origin) ? last : undefined;
  return {
    unconverted: before
      ? { ...request, system: hasSystem ? '' : system, messages: messages.slice(before.messages.length) }
      : request,
    whole(body) {
      const turns = (before?.turns ?? []).concat(asList(body[field]));
      const kept = lasting({ protocol, system, messages, turns });
      if (kept) latest.set(first, kept);
      return { ...body, [field]: turns };
    },
  };
}
