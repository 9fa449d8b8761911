import { setMaxListeners } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { type Environment, errorMessage, exchange, singleUseCarrier } from '@errand/core';
import { LARGEST_MESSAGE } from '../server-failure.ts';

const BODILESS: readonly number[] = [204, 205, 304];

/**
 * Stands in for Node's fetch, which knows nothing of proxies and ends any wait after 300 s. It follows no redirect.
 * Each request has a connection of its own, since one that fails on a reused connection is sent again.
 */
export function boundedFetch(
  env: Environment,
  onFlood: () => void,
): (url: string | URL, init?: RequestInit) => Promise<Response> {
  /** The library reads a response to its end, however long that is. */
  async function* bodyOf(response: IncomingMessage): AsyncIterable<Buffer> {
    let size = 0;
    for await (const chunk of response as AsyncIterable<Buffer>) {
      size += chunk.length;
      if (size > LARGEST_MESSAGE) {
        onFlood();
        throw new Error('too large');
      }
      yield chunk;
    }
  }

  return async (target, init = {}) => {
    const url = new URL(target);
    const carrier = await singleUseCarrier(url, env, 'secret');
    const signal = init.signal ?? new AbortController().signal;
    // All of a connection's requests may share it.
    setMaxListeners(0, signal);
    const headers = {
      'user-agent': 'errand',
      'accept-encoding': 'identity',
      ...Object.fromEntries(new Headers(init.headers)),
    };
    const body = init.body ? Buffer.from(String(init.body)) : undefined;
    const response = await exchange(carrier, { url, method: init.method, headers, body, signal }).catch(
      (error: unknown) => {
        carrier.close();
        throw signal.aborted ? error : new Error(`the connection${carrier.route} failed (${errorMessage(error)})`);
      },
    );
    response.once('close', carrier.close);
    const { statusCode: status = 500, statusMessage: statusText, headersDistinct } = response;
    const isBodiless = BODILESS.includes(status);
    if (isBodiless) response.resume();
    return new Response(isBodiless ? null : bodyOf(response), {
      status,
      statusText,
      headers: headersDistinct as Record<string, string[]>,
    });
  };
}
