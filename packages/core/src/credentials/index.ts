import type { LoginContext } from './oauth/grants.ts';
import type { OAuthClient, OAuthLogin } from './schemas.ts';

export * from './buckets.ts';
export { KEYS, storedKey } from './keys.ts';
export { secureUrl } from './oauth/secure-url.ts';
export { canRenew, hasExpired, renewedSecrets } from './renewal.ts';
export { type Bucket, LOGIN_METHODS, type OAuthClient } from './schemas.ts';
export { isVariableName, SECRET_NAME, writtenForms } from './secret-names.ts';

export async function logInAtIssuer(
  client: OAuthClient,
  clientSecret: string | undefined,
  context: LoginContext,
): Promise<OAuthLogin> {
  return (await import('./oauth/grants.ts')).logIn(client, clientSecret, context);
}
