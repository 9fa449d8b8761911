import { SECRET_NAME } from '../credentials/secret-names.ts';
import type { Environment } from '../folders.ts';
import type { Member } from '../profiles/resolved.ts';
import { UsageError } from '../usage-error.ts';
import type { ModelAccess } from './access.ts';
import { apiRoot, checkBaseUrl } from './base-url.ts';
import { headerName, profileHeaders } from './headers.ts';
import { HOW_TO_GIVE_A_KEY, type Key, MissingKey, namedKey, variableKey } from './key.ts';
import { PROVIDERS, type ProtocolName, type Provider } from './providers.ts';

/** All that a request to one member's server is built from. */
export interface Endpoint {
  member: Member;
  provider: string;
  protocol: ProtocolName;
  /** What paths are appended to. */
  root: string;
  /** Whether that is the provider's own service, rather than something that imitates it. */
  isOfficial: boolean;
  query: URLSearchParams;
  headers: Record<string, string>;
  /** Texts that no message may hold. */
  secrets: string[];
  /** What to do when the server refuses the key. */
  keyAdvice: string;
  /** Tags replies. It holds the profile's name because signatures are bound to an account as well as to a model. */
  origin: string;
  env: Environment;
}

const KEY_HEADERS: Partial<Record<ProtocolName, string>> = { anthropic: 'x-api-key', gemini: 'x-goog-api-key' };

export async function resolveEndpoint(member: Member, provider: string, access: ModelAccess): Promise<Endpoint> {
  const { settings } = member;
  const { env } = access;
  const row = PROVIDERS[provider] ?? {};
  const usualUrl = (row.urlVariable && env[row.urlVariable]) || row.url;
  const url = settings['base-url'] ?? usualUrl;
  if (!url) throw new UsageError(`Provider ${provider} needs a URL. Save the profile with --base-url URL.`);
  checkBaseUrl(url, settings['base-url'] ? 'Its base-url' : row.urlVariable);

  const root = apiRoot(url, row.protocol ?? 'chat');
  const isAt = (other: string | undefined): boolean =>
    other !== undefined && URL.canParse(other) && apiRoot(other, row.protocol ?? 'chat') === root;
  const isOfficial = isAt(row.url);
  const protocol = (isOfficial && row.ownProtocol) || row.protocol || 'chat';

  const { host, searchParams: query } = new URL(url);
  if (settings['api-version']) query.set('api-version', settings['api-version']);
  const key = await findKey(member, row, isAt(usualUrl), access);
  const custom = profileHeaders(settings, env);
  const keyHeader = settings['auth-header'] ?? row.keyHeader ?? KEY_HEADERS[protocol];
  const querySecrets = [...query].flatMap(([name, value]) => (SECRET_NAME.test(name) ? [value] : []));
  return {
    member,
    provider,
    protocol,
    root,
    isOfficial,
    query,
    headers: {
      ...(protocol === 'anthropic' && { 'anthropic-version': '2023-06-01' }),
      ...(key && (keyHeader ? { [headerName(keyHeader)]: key.value } : { authorization: `Bearer ${key.value}` })),
      ...custom.headers,
    },
    secrets: [...(key ? [key.value] : []), ...custom.secrets, ...querySecrets],
    keyAdvice: key ? `Check the key in ${key.source}.` : noKeyAdvice(member, row),
    origin: `${member.name} ${protocol} ${host} ${member.model}`,
    env,
  };
}

async function findKey(
  member: Member,
  row: Provider,
  isUsualUrl: boolean,
  access: ModelAccess,
): Promise<Key | undefined> {
  const required = member.settings['requires-auth'];
  if (required === false) return undefined;
  const named = await namedKey(member, access);
  if (named) return named;
  if (isUsualUrl && row.keyVariable && (!row.keyIsOptional || access.env[row.keyVariable])) {
    return variableKey(row.keyVariable, access, `Set it, or ${HOW_TO_GIVE_A_KEY}.`);
  }
  if (required) throw new MissingKey(`No key, and requires-auth is true: ${HOW_TO_GIVE_A_KEY}.`);
  return undefined;
}

function noKeyAdvice({ settings }: Member, { keyVariable }: Provider): string {
  if (settings['requires-auth'] === false) return 'No key was sent, because requires-auth is false.';
  const why = keyVariable ? ` (${keyVariable} goes only to the provider's usual URL)` : '';
  return `No key was sent${why}: ${HOW_TO_GIVE_A_KEY}.`;
}
