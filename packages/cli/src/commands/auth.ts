import { type BucketStatus, bucketStatuses, LOGIN_METHODS, logIn, logOut, switchBucket, UsageError } from '@errand/api';
import { type Command, command, type Result } from '../command.ts';
import { columns } from '../views/layout.ts';
import { NOTHING_MORE, readKey } from './key.ts';

const ACTIONS = ['login', 'logout', 'status', 'switch'] as const;
const USAGE = `/auth takes PROVIDER ${ACTIONS.join('|')} [BUCKET]`;

function statusResult(statuses: BucketStatus[]): Result {
  if (statuses.length === 0) return { data: [], note: 'There are no buckets. Fill one with /auth PROVIDER login.' };
  const rows = statuses.map(({ provider, bucket, isCurrent, type, issuer, state, expiresAt, profiles }) => [
    provider,
    isCurrent ? `${bucket} (current)` : bucket,
    issuer ?? type,
    state === 'expiring' ? `ends at ${expiresAt}` : state,
    profiles.join(', '),
  ]);
  return { data: statuses, text: columns([['PROVIDER', 'BUCKET', 'LOGIN', 'STATE', 'PROFILES'], ...rows]) };
}

export const AUTH_COMMAND: Command = command({
  name: 'auth',
  summary: "Keep a provider's API keys and OAuth logins in named buckets",
  args: {
    provider: { describe: 'The provider; without one, the status of all', names: 'provider', count: 'optional' },
    action: { describe: 'What to do; without one, status', choices: ACTIONS, count: 'optional' },
    bucket: { describe: 'The bucket; without one, "default"', count: 'optional' },
    ...NOTHING_MORE,
  },
  options: {
    method: { type: 'string', choices: LOGIN_METHODS, describe: 'How to log in; key, or with an issuer browser' },
    issuer: { type: 'string', describe: "The OAuth issuer's URL; remembered, like the options below" },
    'client-id': { type: 'string', describe: 'The id of your client at the issuer' },
    'client-secret-env': { type: 'string', describe: "The environment variable that holds the client's secret" },
    scope: { type: 'string', describe: 'The scopes to ask for, with spaces between' },
    resource: { type: 'string', describe: 'The API that tokens are for (RFC 8707)' },
    audience: { type: 'string', describe: 'The same, for issuers that call it audience' },
    port: { type: 'number', describe: "The loopback port of the browser's redirect; without one, any" },
    timeout: { type: 'number', describe: 'Seconds to wait for the login (300)' },
    all: { type: 'boolean', describe: "Log out of all the provider's buckets" },
  },
  examples: [
    'auth anthropic login team1@company.com',
    'auth openai-compatible login work --issuer https://sso.example.com --client-id errand',
    'auth anthropic switch team1@company.com',
    'auth status',
  ],
  async run({ provider, action = 'status', bucket, nothing, all = false, ...options }, context) {
    const { session, output } = context;
    if (nothing.length > 0)
      throw new UsageError(`${USAGE}. A key typed here would stay in your history: pipe it in, or be asked for it.`);
    if (all && action !== 'logout') throw new UsageError('--all goes only with logout.');
    if (action !== 'login' && Object.values(options).some((value) => value !== undefined))
      throw new UsageError('Those options go only with /auth PROVIDER login.');
    if (provider === undefined || (provider === 'status' && action === 'status'))
      return statusResult(await bucketStatuses(session));
    if (ACTIONS.some((known) => known === provider)) throw new UsageError(`${USAGE}. The provider comes first.`);
    switch (action) {
      case 'status':
        return statusResult(await bucketStatuses(session, provider, bucket));
      case 'login': {
        const data = await logIn(session, provider, bucket, options, {
          readSecret: (what) => readKey(context, '/auth login', what),
          announce: (message) => output.say(message),
        });
        return { data, note: `Stored the ${data.provider} bucket "${data.bucket}".` };
      }
      case 'switch': {
        const data = await switchBucket(session, provider, bucket);
        return { data, note: `The current ${data.provider} bucket is "${data.bucket}".` };
      }
      case 'logout': {
        const data = await logOut(session, provider, bucket, all);
        const users =
          data.profiles.length > 0 ? ` Log in again, or change these profiles: ${data.profiles.join(', ')}.` : '';
        return { data, note: `Logged out of ${data.buckets.join(', ') || 'no bucket'}.${users}` };
      }
    }
  },
});
