import type { IncomingMessage } from 'node:http';
import type { LookupFunction } from 'node:net';
import { MIB } from '../../text-file.ts';
import { errorCode, errorMessage } from '../../usage-error.ts';
import { classify } from '../classify.ts';
import type { Endpoint } from '../endpoint.ts';
import { Fault } from '../fault.ts';
import { jsonOrNothing } from '../json.ts';
import { type Carrier, carrierFor, discardCarrier } from './carrier.ts';

export interface Outgoing {
  url: URL;
  headers: Record<string, string>;
  /** Unless given, POST with a body and GET without. */
  method?: string | undefined;
  body?: Buffer;
  signal: AbortSignal;
  /** Stands in for the system's resolver. */
  lookup?: LookupFunction | undefined;
}

const MOST_REDIRECTS = 5;
const REDIRECTS: readonly number[] = [301, 302, 307, 308];

/** Resolves to a successful response, which the signal destroys. Anything else is thrown as a Fault. */
export async function send(endpoint: Endpoint, outgoing: Outgoing): Promise<IncomingMessage> {
  const carrier = await carrierFor(endpoint);
  const headers = { 'accept-encoding': 'identity', ...outgoing.headers, ...endpoint.headers };
  let url = new URL(outgoing.url);
  for (const [name, value] of endpoint.query) url.searchParams.set(name, value);
  for (let redirects = 0; ; redirects++) {
    const response = await exchange(carrier, { ...outgoing, url, headers }).catch((error: unknown) => {
      discardCarrier(endpoint);
      throw outgoing.signal.aborted ? outgoing.signal.reason : unreachable(error, carrier);
    });
    const { statusCode: status = 0, headers: received } = response;
    if (status >= 200 && status < 300) return response;
    // The status is worth more than a body that broke off.
    const text = await readBody(response, MIB).catch(() => '');
    if (status === 407) throw proxyRefusal();
    if (!REDIRECTS.includes(status) || !received.location || !URL.canParse(received.location, url.href)) {
      throw classify(jsonOrNothing(text) ?? text, { status, headers: received });
    }
    const target = new URL(received.location, url);
    if (target.origin !== url.origin) throw refusedRedirect(`redirects to another server, ${target.origin}`, status);
    if (redirects === MOST_REDIRECTS) throw refusedRedirect('redirects in a loop', status);
    url = target;
  }
}

export async function readBody(response: IncomingMessage, limit: number): Promise<string> {
  return (await bodyBytes(response, limit)).toString();
}

export async function bodyBytes(response: IncomingMessage, limit: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > limit) throw oversized(limit);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export function oversized(limit: number): Fault {
  return new Fault('malformed_reply', `sent more than the limit of ${limit / MIB} MiB`, { isTransient: false });
}

/** One request, whatever its status. */
export function exchange(carrier: Carrier, outgoing: Outgoing): Promise<IncomingMessage> {
  const { url, headers, body, method = body ? 'POST' : 'GET', signal, lookup } = outgoing;
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    let isAnswered = false;
    const request = carrier.request(url, { method, headers, agent: carrier.agent, lookup });
    const abort = (): void => {
      request.destroy();
      reject(signal.reason);
    };
    signal.addEventListener('abort', abort);
    request.on('close', () => signal.removeEventListener('abort', abort));
    request.on('response', (response) => {
      isAnswered = true;
      resolve(response);
    });
    request.on('error', (error) => {
      // A server may close an idle socket just as it is reused, which says nothing about its health.
      const isStale = request.reusedSocket && !isAnswered && ['ECONNRESET', 'EPIPE'].includes(errorCode(error) ?? '');
      if (isStale && !signal.aborted) resolve(exchange(carrier, outgoing));
      else reject(error);
    });
    request.end(body);
  });
}

function unreachable(error: unknown, { proxy }: Carrier): Fault {
  const code = errorCode(error) ?? '';
  const message = proxy ? `can't be reached through the proxy ${proxy}` : "can't be reached";
  const said = errorMessage(error);
  if (/CERT|UNABLE_TO_VERIFY/.test(code)) {
    const advice = "If your network has its own certificate authority, set NODE_EXTRA_CA_CERTS to that one's PEM file.";
    return new Fault('network', message, { said, advice, isTransient: false });
  }
  if (code === 'EPROTO') {
    const advice = 'If the server is plain HTTP, start base-url with http://.';
    return new Fault('network', message, { said: 'the TLS handshake failed', advice, isTransient: false });
  }
  return new Fault('network', message, { said, advice: proxy && 'Check the proxy, or add the host to NO_PROXY.' });
}

function proxyRefusal(): Fault {
  const advice = "Put the proxy's user name and password in its URL, or add the host to NO_PROXY.";
  return new Fault('network', 'is behind a proxy that answered 407', { advice, httpStatus: 407, isTransient: false });
}

function refusedRedirect(message: string, httpStatus: number): Fault {
  const advice = "errand takes a key and a prompt only to the profile's own server. Set base-url to the final address.";
  return new Fault('bad_request', message, { advice, httpStatus });
}
