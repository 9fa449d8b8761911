import { once } from 'node:events';
import { createServer } from 'node:http';
import Provider from 'oidc-provider';
import { onTestFinished, vi } from 'vitest';

// It reminds us of each default that is meant only for development.
for (const level of ['info', 'warn']) vi.spyOn(console, level).mockImplementation(() => {});

export const CLIENT_SECRET = 'client-secret-0123456789';

/** A real OpenID provider on loopback. It rotates refresh tokens, and ends the login when an old one comes back. */
export async function issuerServer() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;
  const provider = new Provider(url, {
    clients: [
      {
        client_id: 'cli',
        application_type: 'native',
        token_endpoint_auth_method: 'none',
        redirect_uris: ['http://127.0.0.1/callback'],
        grant_types: ['authorization_code', 'refresh_token', 'urn:ietf:params:oauth:grant-type:device_code'],
      },
      { client_id: 'job', client_secret: CLIENT_SECRET, grant_types: ['client_credentials'], response_types: [] },
    ],
    features: { deviceFlow: { enabled: true }, clientCredentials: { enabled: true } },
    rotateRefreshToken: true,
  });
  const issuer = {
    url,
    isDown: false,
    /** The type of each grant that succeeded. */
    grants: [],
    isValid: async (token) =>
      Boolean((await provider.AccessToken.find(token)) ?? (await provider.ClientCredentials.find(token))),
    revoke: async (refreshToken) => (await provider.RefreshToken.find(refreshToken)).destroy(),
  };
  provider.on('grant.success', (context) => issuer.grants.push(context.oidc.params.grant_type));
  const handle = provider.callback();
  server.on('request', (request, response) =>
    issuer.isDown ? response.writeHead(503).end() : handle(request, response),
  );
  return issuer;
}

/** Plays the user: opens the URL that a running login prints, and submits each form until there is none. */
export async function approve(login) {
  let url = await new Promise((resolve) => {
    let said = '';
    login.stderr.on('data', (chunk) => {
      said += chunk;
      const found = /^(http:\S+)\n/m.exec(said);
      if (found) resolve(found[1]);
    });
    login.stderr.on('close', () => resolve(undefined));
  });
  const cookies = new Map();
  for (let body = null; url; ) {
    const headers = { cookie: [...cookies.values()].join('; ') };
    const response = await fetch(url, { method: body ? 'POST' : 'GET', body, headers, redirect: 'manual' });
    for (const cookie of response.headers.getSetCookie()) cookies.set(cookie.split('=')[0], cookie.split(';')[0]);
    const page = await response.text();
    const action = /<form[^>]* action="([^"]+)"/.exec(page)?.[1];
    const next = response.headers.get('location') ?? action;
    const hidden = [...page.matchAll(/type="hidden" name="(\w+)" value="([^"]*)"/g)].map((found) => found.slice(1));
    body = action && new URLSearchParams([...hidden, ['login', 'user'], ['password', 'any']]);
    url = next && new URL(next, url).href;
  }
  return login;
}
