import type { Environment, Folders } from '../folders.ts';
import { remembered } from '../remembered.ts';
import { writeEntry } from '../store/collection.ts';
import type { Store } from '../store/store.ts';
import { bucketsOf, findBucket, secretsOf, withBucketLock } from './buckets.ts';
import { IssuerError } from './oauth/issuer-error.ts';
import type { OAuthLogin } from './schemas.ts';

const renewed = new WeakMap<Folders, string[]>();

/** The secrets of the logins that were renewed while this process ran. The list only grows. */
export function renewedSecrets(folders: Folders): string[] {
  return remembered(renewed, folders, () => []);
}

export const isDue = ({ renewAt, isDead }: OAuthLogin): boolean => isDead || hasPassed(renewAt);
export const hasExpired = ({ expiresAt, isDead }: OAuthLogin): boolean => isDead || hasPassed(expiresAt);
const hasPassed = (time: number | undefined): boolean => time !== undefined && time <= Date.now();

export function canRenew({ client, refreshToken, isDead }: OAuthLogin): boolean {
  return !isDead && (client.method === 'client-credentials' || refreshToken !== undefined);
}

export interface Renewal {
  provider: string;
  bucket: string;
  /** The login that is due, or that a server has refused. */
  stale: OAuthLogin;
  /** It only keeps a refresh from starting: once the issuer is asked, its answer has to be stored. */
  signal: AbortSignal;
}

/** Replaces a login's tokens, unless another step or process already has. */
export async function renewLogin(store: Store, env: Environment, renewal: Renewal): Promise<OAuthLogin> {
  const { provider, bucket, stale, signal } = renewal;
  const login = await withBucketLock(store, provider, bucket, async () => {
    const entry = await findBucket(store, provider, bucket);
    const stored = entry?.value.oauth;
    if (!entry || !stored) throw new IssuerError('It has been logged out.');
    const isNewer = stored.accessToken !== stale.accessToken || stored.renewAt !== stale.renewAt;
    if (isNewer && !hasExpired(stored)) return stored;
    if (!canRenew(stored))
      throw new IssuerError(stored.isDead ? 'The issuer has ended it.' : 'The issuer gave it no refresh token.');
    signal.throwIfAborted();
    const save = (oauth: OAuthLogin): Promise<void> =>
      writeEntry(store, bucketsOf(provider), entry, { ...entry.value, oauth });
    const { refresh } = await import('./oauth/grants.ts');
    const fresh = await refresh(stored, env).catch(async (error: unknown) => {
      if (error instanceof IssuerError && error.oauthCode === 'invalid_grant') await save({ ...stored, isDead: true });
      throw error;
    });
    await save(fresh);
    return fresh;
  });
  renewedSecrets(store.folders).push(...secretsOf({ oauth: login }));
  return login;
}
