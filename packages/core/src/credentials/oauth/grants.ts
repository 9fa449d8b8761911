import * as oauth from 'openid-client';
import type { Environment } from '../../folders.ts';
import { UsageError } from '../../usage-error.ts';
import { secretsOf } from '../buckets.ts';
import type { OAuthClient, OAuthLogin } from '../schemas.ts';
import { discover, issuerError } from './issuer.ts';
import { IssuerError } from './issuer-error.ts';
import { awaitRedirect } from './redirect.ts';
import { secureUrl } from './secure-url.ts';

/** A token is renewed this long before it expires, or halfway through a shorter life. */
const MARGIN_MS = 60_000;
const USER_SCOPE = 'openid offline_access';

export interface LoginContext {
  env: Environment;
  /** The longest wait for the user. */
  seconds: number;
  /** Tells the user where to go. */
  announce(message: string): void;
}

type Tokens = oauth.TokenEndpointResponse;
type Grant = (config: oauth.Configuration, client: OAuthClient, wait: Wait) => Promise<Tokens>;

interface Wait {
  signal: AbortSignal;
  sendUserTo(url: string, toDo: string): void;
}

const GRANTS: Record<OAuthClient['method'], Grant> = {
  async browser(config, client, { signal, sendUserTo }) {
    const pkceCodeVerifier = oauth.randomPKCECodeVerifier();
    const expectedState = oauth.randomState();
    const asked = parametersOf(client);
    const parameters = {
      ...asked,
      // OpenID Connect grants offline access only together with this.
      ...(asked.scope?.split(' ').includes('offline_access') && { prompt: 'consent' }),
      state: expectedState,
      code_challenge: await oauth.calculatePKCECodeChallenge(pkceCodeVerifier),
      code_challenge_method: 'S256',
    };
    const url = await awaitRedirect(client.port ?? 0, expectedState, signal, (redirect_uri) =>
      sendUserTo(oauth.buildAuthorizationUrl(config, { ...parameters, redirect_uri }).href, 'on this machine'),
    );
    return oauth.authorizationCodeGrant(config, url, { pkceCodeVerifier, expectedState }, resourceOf(client));
  },
  async device(config, client, { signal, sendUserTo }) {
    const device = await oauth.initiateDeviceAuthorization(config, parametersOf(client));
    sendUserTo(device.verification_uri_complete ?? device.verification_uri, `and give the code ${device.user_code}`);
    return oauth.pollDeviceAuthorizationGrant(config, device, resourceOf(client), { signal });
  },
  'client-credentials': (config, client) => oauth.clientCredentialsGrant(config, parametersOf(client)),
};

export async function logIn(
  client: OAuthClient,
  clientSecret: string | undefined,
  { env, seconds, announce }: LoginContext,
): Promise<OAuthLogin> {
  const signal = AbortSignal.timeout(Math.ceil(seconds * 1000));
  const sendUserTo = (url: string, toDo: string): void => {
    const { href } = secureUrl(url, "The issuer's login page");
    announce(`To log in, open this in a browser ${toDo}. errand waits for up to ${seconds} s.\n${href}`);
  };
  try {
    const tokens = await GRANTS[client.method](await discover(client, clientSecret, env), client, {
      signal,
      sendUserTo,
    });
    return loginFrom(tokens, { client, clientSecret });
  } catch (error) {
    if (error instanceof UsageError) throw error;
    if (signal.aborted) throw new UsageError(`Nobody logged in within ${seconds} s. Try again, or raise --timeout.`);
    const { message } = issuerError(error, client, clientSecret ? [clientSecret] : []);
    throw new UsageError(`${message} Check --issuer, --client-id and what the issuer allows that client.`);
  }
}

export async function refresh(login: OAuthLogin, env: Environment): Promise<OAuthLogin> {
  const { client, clientSecret, refreshToken } = login;
  try {
    const config = await discover(client, clientSecret, env);
    const tokens = await (refreshToken === undefined
      ? oauth.clientCredentialsGrant(config, parametersOf(client))
      : oauth.refreshTokenGrant(config, refreshToken, resourceOf(client)));
    return loginFrom(tokens, login);
  } catch (error) {
    throw issuerError(error, client, secretsOf({ oauth: login }));
  }
}

function resourceOf({ resource }: OAuthClient): Record<string, string> {
  return resource ? { resource } : {};
}

function parametersOf(client: OAuthClient): Record<string, string> {
  const { method, audience, scope = method === 'client-credentials' ? '' : USER_SCOPE } = client;
  return { ...resourceOf(client), ...(scope && { scope }), ...(audience && { audience }) };
}

function loginFrom(tokens: Tokens, before: Pick<OAuthLogin, 'client' | 'clientSecret' | 'refreshToken'>): OAuthLogin {
  const { client, clientSecret } = before;
  if (tokens.token_type !== 'bearer') throw new IssuerError('The issuer gave a token that is not a bearer token.');
  const lifeMs = tokens.expires_in ? tokens.expires_in * 1000 : undefined;
  const expiresAt = lifeMs && Date.now() + lifeMs;
  return {
    client,
    clientSecret,
    accessToken: tokens.access_token,
    // An issuer that doesn't rotate refresh tokens sends none with a refresh.
    refreshToken: client.method === 'client-credentials' ? undefined : (tokens.refresh_token ?? before.refreshToken),
    ...(lifeMs && expiresAt && { expiresAt, renewAt: expiresAt - Math.min(MARGIN_MS, lifeMs / 2) }),
  };
}
