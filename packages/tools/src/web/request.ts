import type { IncomingHttpHeaders } from 'node:http';
import type { LookupFunction } from 'node:net';
import { promisify } from 'node:util';
import { brotliDecompress, unzip } from 'node:zlib';
import {
  bodyBytes,
  type Environment,
  errorCode,
  errorMessage,
  exchange,
  MIB,
  type Outgoing,
  singleUseCarrier,
} from '@errand/core';
import { ToolError } from '../tool.ts';

export const LARGEST_BODY: number = 5 * MIB;
const TIME_LIMIT_SECONDS = 30;
const REDIRECTS: readonly number[] = [301, 302, 303, 307, 308];

export interface WebRequest extends Omit<Outgoing, 'lookup'> {
  /** Runs before any connection is made, within the time limit. It throws, or gives the resolver to connect with. */
  vet?(isProxied: boolean, signal: AbortSignal): Promise<LookupFunction | undefined>;
}

export interface WebResponse {
  status: number;
  headers: IncomingHttpHeaders;
  /** Decompressed. A redirect's is left unread. */
  body: Buffer;
  /** Where it redirects to. */
  location?: string;
}

/** One request on a connection of its own, within the limits on size and time. It follows no redirect. */
export async function request({ vet, ...outgoing }: WebRequest, env: Environment): Promise<WebResponse> {
  const { url } = outgoing;
  const timeout = AbortSignal.timeout(TIME_LIMIT_SECONDS * 1000);
  const signal = AbortSignal.any([outgoing.signal, timeout]);
  const carrier = await singleUseCarrier(url, env, 'open').catch((error: unknown) => {
    throw new ToolError(`${url.host} ${errorMessage(error)}.`);
  });
  try {
    const lookup = await vet?.(carrier.proxy !== undefined, signal);
    const sent = { 'user-agent': 'errand', 'accept-encoding': 'gzip, br', ...outgoing.headers };
    const response = await exchange(carrier, { ...outgoing, headers: sent, signal, lookup });
    const { statusCode: status = 0, headers } = response;
    if (REDIRECTS.includes(status) && headers.location) {
      response.destroy();
      // Node reads a header as Latin-1, but servers send UTF-8 here.
      return { status, headers, body: Buffer.alloc(0), location: Buffer.from(headers.location, 'latin1').toString() };
    }
    const body = await bodyBytes(response, LARGEST_BODY);
    // A body that ends with its connection looks whole when it is cut short.
    signal.throwIfAborted();
    return { status, headers, body: await decompressed(body, headers['content-encoding']) };
  } catch (error) {
    if (error instanceof ToolError) throw error;
    const cause = timeout.aborted ? `it took longer than the limit of ${TIME_LIMIT_SECONDS} s` : causeOf(error);
    throw new ToolError(`The request to ${url.host}${carrier.route} failed: ${cause}.`);
  } finally {
    carrier.close();
  }
}

async function decompressed(body: Buffer, encoding = ''): Promise<Buffer> {
  const name = encoding.toLowerCase();
  if (body.length === 0 || ['', 'identity'].includes(name)) return body;
  if (!['br', 'gzip', 'x-gzip', 'deflate'].includes(name)) throw new Error(`its encoding, ${name}, is not supported`);
  const options = { maxOutputLength: LARGEST_BODY };
  return name === 'br' ? promisify(brotliDecompress)(body, options) : promisify(unzip)(body, options);
}

function causeOf(error: unknown): string {
  const code = errorCode(error);
  if (code === 'ERR_BUFFER_TOO_LARGE') return `it unpacks to more than the limit of ${LARGEST_BODY / MIB} MiB`;
  if (code === 'ECONNRESET') return 'the connection broke off';
  if (code === 'ENOTFOUND') return 'no such host was found';
  return errorMessage(error).trim() || `${code}`;
}
