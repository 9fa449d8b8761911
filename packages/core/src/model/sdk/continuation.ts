import { asList, type Fields } from '../json.ts';
import type { ModelRequest } from '../model.ts';
import type { Protocol } from './protocol.ts';

/** A request, and what the SDK made of its messages. */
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

/** What follows must begin with this backend's reply and have no other's, whose calls are numbered from the start. */
function isContinued(before: Converted, { system, messages }: ModelRequest, origin: string): boolean {
  const added = messages.slice(before.messages.length);
  return (
    before.system === system &&
    added[0]?.role === 'assistant' &&
    added.every((message) => message.role !== 'assistant' || message.origin === origin) &&
    before.messages.every((message, at) => message === messages[at])
  );
}

/** Spares the SDK the messages that it converted for the request before, so that a late turn costs what an early one does. */
export function continuationOf(request: ModelRequest, origin: string, protocol: Protocol): Continuation {
  const { flatField: field } = protocol;
  const [first] = request.messages;
  if (!field || !first) return { unconverted: request, whole: (body) => body };
  const last = latest.get(first);
  const before = last?.protocol === protocol && isContinued(last, request, origin) ? last : undefined;
  const messages = [...request.messages];
  return {
    unconverted: before ? { ...request, system: '', messages: messages.slice(before.messages.length) } : request,
    whole(body) {
      const turns = (before?.turns ?? []).concat(asList(body[field]));
      latest.set(first, { protocol, system: request.system, messages, turns });
      return { ...body, [field]: turns };
    },
  };
}
