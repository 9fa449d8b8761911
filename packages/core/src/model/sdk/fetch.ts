import { shortenReply } from '../cost/shorten.ts';
import type { Endpoint } from '../endpoint.ts';
import { Fault } from '../fault.ts';
import { type EventReader, readEvents } from '../http/event-stream.ts';
import { send } from '../http/send.ts';
import { Watchdog } from '../http/watchdog.ts';
import { type Fields, merged } from '../json.ts';
import type { ModelRequest } from '../model.ts';
import { encodeBody } from './body.ts';

const DEFAULT_TIMEOUT_MS = 300_000;
/** A web stream slows down when much is queued in it at once. */
const EVENTS_AT_ONCE = 256;

export interface SdkRequest extends Pick<ModelRequest, 'messages' | 'replyRoom' | 'draft'> {
  url: string;
  headers: Record<string, string>;
  body: Fields;
}

/**
 * Stands in for `fetch`, which costs more to load than a whole task and has timeouts of its own. The SDK is given only
 * a reply that has arrived whole, so that every failure on the way is classified here, alike for all protocols.
 */
export async function fetchReply(
  endpoint: Endpoint,
  { url, headers, body, messages, replyRoom, draft }: SdkRequest,
  bodyFields: Fields,
  reader: EventReader,
  signal: AbortSignal,
): Promise<Response> {
  const watchdog = new Watchdog(signal);
  const watch = (setting: 'stream-first-response-timeout-ms' | 'stream-idle-timeout-ms', what: string): void => {
    const limit = endpoint.member.settings[setting] ?? DEFAULT_TIMEOUT_MS;
    const advice = `If the model is only slow, raise ${setting} in the profile.`;
    watchdog.allow(limit, () => new Fault('stalled', `${what} for ${limit / 1000} s`, { advice }));
  };
  let hasBegun = false;
  const whole = merged(body, bodyFields);
  const bytes = encodeBody(replyRoom === undefined ? whole : shortenReply(whole, replyRoom), messages[0] ?? messages);
  try {
    watch('stream-first-response-timeout-ms', 'did not start its reply');
    const response = await send(endpoint, {
      url: new URL(url),
      headers,
      body: bytes,
      signal: watchdog.signal,
    });
    await readEvents(response, reader, {
      onEvent(event: Fields): void {
        if (hasBegun) watchdog.renew();
        else watch('stream-idle-timeout-ms', 'sent no more of its reply');
        hasBegun = true;
        draft?.add(event);
      },
      onPause(): void {
        if (draft?.mayGoOn() === false) throw new Fault('max_tokens', 'wrote more than the budget allows');
      },
    });
  } catch (error) {
    throw watchdog.signal.aborted ? watchdog.signal.reason : error;
  } finally {
    watchdog.stop();
  }
  const events = reader.events();
  // These are all the members of a Response that the SDK reads. As bundled, it takes `events` in place of `body`.
  return {
    ok: true,
    status: 200,
    headers: [],
    events,
    get body() {
      return eventStream(events);
    },
  } as unknown as Response;
}

function eventStream(events: readonly string[]): ReadableStream<Uint8Array> {
  let sent = 0;
  return new ReadableStream({
    pull(controller): void {
      controller.enqueue(Buffer.from(`data: ${events.slice(sent, sent + EVENTS_AT_ONCE).join('\n\ndata: ')}\n\n`));
      sent += EVENTS_AT_ONCE;
      if (sent >= events.length) controller.close();
    },
  });
}
