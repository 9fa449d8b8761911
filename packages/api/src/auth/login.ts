import {
  type Bucket,
  bucketsOf,
  changeLoginSettings,
  DEFAULT_BUCKET,
  isVariableName,
  type LOGIN_METHODS,
  logInAtIssuer,
  loginSettings,
  type OAuthClient,
  secureUrl,
  slotToSave,
  UsageError,
  withBucketLock,
  withoutUndefined,
  writeEntry,
} from '@errand/core';
import { cleanKey } from '../keys.ts';
import type { Session } from '../session.ts';
import { bucketProvider, stateOf, warnOfVariable } from './manage.ts';

const WAIT_SECONDS = 300;
const LONGEST_WAIT_SECONDS = 3600;
const LOOKS_LIKE_A_KEY = /^(sk-|gsk_|xai-|hf_|AIza)[\w-]{20,}$/;

export interface LoginOptions {
  method?: (typeof LOGIN_METHODS)[number] | undefined;
  issuer?: string | undefined;
  clientId?: string | undefined;
  clientSecretEnv?: string | undefined;
  scope?: string | undefined;
  resource?: string | undefined;
  audience?: string | undefined;
  port?: number | undefined;
  /** In seconds. */
  timeout?: number | undefined;
}

export interface LoginDialogue {
  /** Asks for a secret, once all else is known to be good. */
  readSecret(what: string): Promise<string>;
  announce(message: string): void;
}

/** Fills a bucket. A login that fails leaves the bucket and the remembered issuer as they were. */
export async function logIn(
  session: Session,
  typedProvider: string,
  typedName: string | undefined,
  { timeout: seconds = WAIT_SECONDS, ...options }: LoginOptions,
  dialogue: LoginDialogue,
): Promise<{ provider: string; bucket: string }> {
  const { store, env } = session;
  const provider = await bucketProvider(typedProvider);
  const name = typedName ?? DEFAULT_BUCKET;
  if (LOOKS_LIKE_A_KEY.test(name))
    throw new UsageError("That looks like a key, not a bucket's name. Leave it out to be asked for it, or pipe it in.");
  if (!(seconds > 0 && seconds <= LONGEST_WAIT_SECONDS))
    throw new UsageError(`--timeout takes up to ${LONGEST_WAIT_SECONDS} seconds.`);
  const kind = bucketsOf(provider);
  const before = (await slotToSave(store, kind, name, 'user')).previous?.value;
  // A bucket is filled again as it was before, and a new one like the provider's latest OAuth login.
  const client = clientFor(options, before, (await loginSettings(store, provider)).client);
  const held: Pick<Bucket, 'key' | 'oauth'> = {};
  if (client) {
    const secret = await clientSecret(session, client, dialogue);
    held.oauth = await logInAtIssuer(client, secret, { env, seconds, announce: dialogue.announce });
    if (stateOf(held) === 'expiring')
      session.warn('The issuer gave no refresh token, so this login ends with its token. Check --scope.');
  } else {
    held.key = cleanKey(await dialogue.readSecret('Key'), `/auth ${provider} login ${name}`);
  }
  const bucket = await withBucketLock(store, provider, name, async () => {
    const { slot, previous } = await slotToSave(store, kind, name, 'user');
    const createdAt = previous?.value.createdAt ?? Date.now();
    await writeEntry(store, kind, slot, { version: 1, id: crypto.randomUUID(), createdAt, ...held });
    return slot.name;
  });
  if (client) await changeLoginSettings(store, provider, { client });
  warnOfVariable(session, provider);
  return { provider, bucket };
}

/** Nothing means a key. Nothing remembered of one issuer is sent to another. */
function clientFor(
  { method, ...flags }: Omit<LoginOptions, 'timeout'>,
  before: Bucket | undefined,
  latest: OAuthClient | undefined,
): OAuthClient | undefined {
  const given = withoutUndefined(flags);
  const hasFlags = Object.keys(given).length > 0;
  if (method === 'key' && hasFlags) throw new UsageError('--method key takes no OAuth options. Leave them out.');
  if (method === 'key' || (!method && !hasFlags && (before ? !before.oauth : !latest))) return undefined;
  const known = [before?.oauth?.client, latest].find((one) => one && (given.issuer ?? one.issuer) === one.issuer);
  const isSameClient = (given.clientId ?? known?.clientId) === known?.clientId;
  const { issuer, clientId, ...rest } = { ...(isSameClient ? known : { issuer: known?.issuer }), ...given };
  if (!issuer || !clientId)
    throw new UsageError('An OAuth login needs --issuer URL and --client-id ID, of a client registered for you.');
  secureUrl(issuer, '--issuer');
  const { port = 0, clientSecretEnv } = rest;
  if (!Number.isInteger(port) || port < 0 || port > 65535) throw new UsageError('--port takes a number up to 65535.');
  if (clientSecretEnv !== undefined && !isVariableName(clientSecretEnv))
    throw new UsageError('--client-secret-env takes the name of a variable, with no $ before it.');
  if (rest.resource === '' || rest.audience === '') throw new UsageError('--resource and --audience need a value.');
  return { ...rest, issuer, clientId, method: method ?? (isSameClient ? known?.method : undefined) ?? 'browser' };
}

async function clientSecret(
  { env }: Session,
  { method, clientSecretEnv: variable }: OAuthClient,
  { readSecret }: LoginDialogue,
): Promise<string | undefined> {
  if (variable === undefined && method !== 'client-credentials') return undefined;
  const secret = (variable === undefined ? await readSecret('Client secret') : env[variable])?.trim();
  if (secret) return secret;
  throw new UsageError(
    variable === undefined
      ? 'The client secret is empty. Type it at the prompt, pipe it in, or add --client-secret-env VAR.'
      : `The variable ${variable} is not set. Set it to the client secret.`,
  );
}
