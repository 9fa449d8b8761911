import * as oauth from 'openid-client';
import type { Environment } from '../../folders.ts';
import { plain } from '../../model/fault.ts';
import { exchange, readBody } from '../../model/http/send.ts';
import { singleUseCarrier } from '../../model/http/single-use.ts';
import { asFields, asText, isFields, jsonOrNothing } from '../../model/json.ts';
import { shortened } from '../../shortened.ts';
import { MIB } from '../../text-file.ts';
import { errorMessage } from '../../usage-error.ts';
import type { OAuthClient } from '../schemas.ts';
import { IssuerError } from './issuer-error.ts';
import { secureUrl } from './secure-url.ts';

const REQUEST_SECONDS = 20;
const LONGEST_QUOTE = 300;

/** Reads the issuer's metadata, from OpenID Connect's place for it or else from RFC 8414's. */
export async function discover(
  { issuer, clientId }: OAuthClient,
  secret: string | undefined,
  env: Environment,
): Promise<oauth.Configuration> {
  const url = secureUrl(issuer, 'The issuer');
  const read = (algorithm: 'oidc' | 'oauth2'): Promise<oauth.Configuration> =>
    oauth.discovery(url, clientId, undefined, clientAuth(secret), {
      algorithm,
      timeout: REQUEST_SECONDS,
      execute: url.protocol === 'http:' ? [oauth.allowInsecureRequests] : [],
      [oauth.customFetch]: (target, options) => fetchFromIssuer(target, options, env),
    });
  return read('oidc').catch((error: Error) => {
    if (error.cause instanceof Response) return read('oauth2');
    throw error;
  });
}

/** HTTP Basic is the method that an issuer has when it lists none. */
function clientAuth(secret: string | undefined): oauth.ClientAuth {
  if (secret === undefined) return oauth.None();
  return (server, ...rest) => {
    const takesBasic = server.token_endpoint_auth_methods_supported?.includes('client_secret_basic') ?? true;
    return (takesBasic ? oauth.ClientSecretBasic : oauth.ClientSecretPost)(secret)(server, ...rest);
  };
}

/** Node's own fetch knows nothing of proxies. No redirect is followed. */
async function fetchFromIssuer(target: string, options: oauth.CustomFetchOptions, env: Environment): Promise<Response> {
  const url = secureUrl(target, "Each of the issuer's endpoints");
  const signal = options.signal ?? AbortSignal.timeout(REQUEST_SECONDS * 1000);
  const carrier = await singleUseCarrier(url, env, 'secret');
  const headers = { ...options.headers, 'user-agent': 'errand', 'accept-encoding': 'identity' };
  const body = options.body ? Buffer.from(String(options.body)) : undefined;
  try {
    const response = await exchange(carrier, { url, headers, body, signal });
    const { statusCode: status = 500 } = response;
    if (status >= 500 || status === 429) throw new Error(`it answered ${status}`);
    const text = await readBody(response, MIB);
    const json = jsonOrNothing(text);
    // errand has no use for an ID token, and a fault found in one would cost the refresh token that came with it.
    const kept = isFields(json) ? JSON.stringify({ ...json, id_token: undefined }) : text;
    return new Response(kept || null, { status, headers: { 'content-type': response.headers['content-type'] ?? '' } });
  } catch (error) {
    const cause = signal.aborted ? 'no answer in time' : errorMessage(error);
    throw new IssuerError(`The issuer ${url.origin} can't be reached${carrier.route} (${cause}).`, true);
  } finally {
    carrier.close();
  }
}

/** Puts any error of the library in words that are safe to show. */
export function issuerError(error: unknown, { issuer }: OAuthClient, secrets: readonly string[]): IssuerError {
  const { cause, error: code, error_description: description } = asFields(error);
  const own = [error, cause].find((one) => one instanceof IssuerError);
  if (own) return own;
  const status = cause instanceof Response ? ` (${cause.status})` : '';
  const said = code ? `refused: ${code} ${asText(description)}` : `can't be used: ${errorMessage(error)}${status}`;
  const quote = shortened(plain(said, secrets), LONGEST_QUOTE, '').replace(/\.$/, '');
  return new IssuerError(`The issuer ${issuer} ${quote}.`, code === 'temporarily_unavailable', asText(code));
}
