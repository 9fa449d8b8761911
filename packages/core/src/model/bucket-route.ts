import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { secretsOf } from '../credentials/buckets.ts';
import { IssuerError } from '../credentials/oauth/issuer-error.ts';
import { hasExpired, isDue, renewLogin } from '../credentials/renewal.ts';
import { UsageError } from '../usage-error.ts';
import type { ModelAccess } from './access.ts';
import { fingerprint } from './balancer/shared-state.ts';
import type { Endpoint } from './endpoint.ts';
import type { ModelContext, ModelRequest } from './model.ts';
import type { Attempt, FailedAttempt, Route } from './route.ts';

/** How long a stopped step waits for a refresh under way, whose answer may hold the only valid refresh token. */
const REFRESH_GRACE_MS = 3000;

/** Names a route for its endpoint's bucket, if there is one, and keeps an OAuth token fresh. */
export function bucketRoute(route: Route, endpoint: Endpoint, access: ModelAccess): Route {
  const { bucket, root, query, member } = endpoint;
  if (!bucket) return route;
  const backend = { ...route.backend, bucket: bucket.name };
  const { authorization: _token, ...headers } = endpoint.headers;

  async function ask(request: ModelRequest, context: ModelContext): Promise<Attempt> {
    const unusable = await freshenToken(endpoint, access, context.signal);
    if (unusable) return unusable;
    const sent = bucket?.value.oauth;
    const attempt = await route.ask(request, context);
    if (!sent || attempt.type !== 'failure' || attempt.failure.httpStatus !== 401) return attempt;
    // Another step may have renewed it meanwhile.
    const failed = sent === bucket.value.oauth ? await renewToken(endpoint, access, context.signal) : undefined;
    return failed ?? route.ask(request, context);
  }

  return {
    ...route,
    backend,
    identity: fingerprint(root, String(query), member.model, JSON.stringify(headers), bucket.value.id),
    get window() {
      return route.window;
    },
    async ask(request: ModelRequest, context: ModelContext): Promise<Attempt> {
      const attempt = await ask(request, context);
      if (attempt.type === 'reply') return { ...attempt, reply: { ...attempt.reply, backend } };
      return context.signal.aborted ? { type: 'aborted' } : attempt;
    },
  };
}

/** Renews the endpoint's token if it is due. One that can't be renewed serves for as long as it lasts. */
export async function freshenToken(
  endpoint: Endpoint,
  access: ModelAccess,
  signal: AbortSignal,
): Promise<FailedAttempt | undefined> {
  const login = endpoint.bucket?.value.oauth;
  const failed = login && isDue(login) ? await renewToken(endpoint, access, signal) : undefined;
  return login && hasExpired(login) ? failed : undefined;
}

async function renewToken(
  endpoint: Endpoint,
  { store, env }: ModelAccess,
  signal: AbortSignal,
): Promise<FailedAttempt | undefined> {
  const { bucket, provider } = endpoint;
  const stale = bucket?.value.oauth;
  if (!stale) return undefined;
  const done = new AbortController();
  const givenUp = once(signal, 'abort', done).then(async () => {
    await sleep(REFRESH_GRACE_MS, undefined, done);
    throw signal.reason;
  });
  try {
    const renewal = renewLogin(store, env, { provider, bucket: bucket.name, stale, signal });
    const oauth = await Promise.race([renewal, givenUp]);
    bucket.value.oauth = oauth;
    endpoint.headers.authorization = `Bearer ${oauth.accessToken}`;
    endpoint.secrets.push(...secretsOf({ oauth }));
    return undefined;
  } catch (error) {
    if (!(error instanceof UsageError) && !signal.aborted) throw error;
    const isTransient = error instanceof IssuerError && error.isTransient;
    const cause = error instanceof UsageError ? error.message : 'It was stopped.';
    const advice = isTransient ? 'The login is kept; try again later.' : endpoint.keyAdvice;
    const message = `The login in the bucket "${bucket.name}" can't be renewed. ${cause} ${advice}`;
    return { type: 'failure', failure: { kind: 'auth', message }, isTransient };
  } finally {
    done.abort();
  }
}
