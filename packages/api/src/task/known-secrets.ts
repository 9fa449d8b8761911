import { statSync } from 'node:fs';
import {
  bucketsOf,
  type Environment,
  KEYS,
  listEntries,
  MIB,
  PROFILES,
  providersWithBuckets,
  readText,
  SECRET_NAME,
  type Services,
  type Settings,
  type Store,
  secretsOf,
  settingsOf,
  userPath,
} from '@errand/core';
import { Redactor } from '@errand/tools';
import { queueSecrets, TYPED_QUEUE } from '../remote/queue-url.ts';

/** Narrower than the rule for headers, which would take in GIT_AUTHOR_NAME. */
const SECRET_VARIABLE =
  /(^|[_-])(API_?KEY|KEY|TOKEN|SECRET|PASSWORD|PASSWD|PAT|CREDENTIALS?|AUTHORIZATION|COOKIE)S?($|[_-])/;
/** AWS_WEB_IDENTITY_TOKEN_FILE and its like hold a place, and no secret. */
const NAMES_A_PLACE = /_(FILE|PATH|DIR|URL|URI)$/;

/** Also hides what is added to a list while the run goes on. */
export class FollowingRedactor extends Redactor {
  readonly #later: readonly string[];
  #taken = 0;

  constructor(later: readonly string[]) {
    super();
    this.#later = later;
  }

  override text(text: string): string {
    if (this.#taken < this.#later.length) this.add(...this.#later.slice(this.#taken));
    this.#taken = this.#later.length;
    return super.text(text);
  }
}

/** Every key that errand can know of: not only this run's, since a tool could come upon any of them. Resolves to the key files. */
export async function learnSecrets(
  store: Store,
  env: Environment,
  settings: Settings,
  services: Services,
  redactor: Redactor,
): Promise<string[]> {
  const values: (string | undefined)[] = [];
  const [keyVariables, keyFiles] = [new Set<string>(), new Set<string>()];
  const addNamed = (fields: Environment, rule: RegExp): void => {
    for (const [name, value = ''] of Object.entries(fields)) {
      const capitals = name.toUpperCase();
      if (rule.test(capitals) && !NAMES_A_PLACE.test(capitals) && !value.startsWith('/'))
        values.push(value.replace(/^(Bearer|Basic) /i, ''));
    }
  };
  const addTemplates = (rule: RegExp, fields?: Environment): void => {
    if (!fields) return;
    addNamed(Object.fromEntries(Object.entries(fields).filter(([, value]) => !value?.includes('${'))), rule);
    for (const [, name = ''] of Object.values(fields)
      .join(' ')
      .matchAll(/\$\{(\w+)\}/g))
      if (!env[name]?.startsWith('/')) values.push(env[name]);
  };

  addNamed(env, SECRET_VARIABLE);
  values.push(...[env.ERRAND_QUEUE, env[TYPED_QUEUE], settings.queue].flatMap(queueSecrets));
  values.push(env[services.search?.keyEnv ?? '']);
  for (const server of services.mcpServers.values()) {
    addTemplates(SECRET_VARIABLE, server.env);
    addTemplates(SECRET_NAME, server.headers);
  }
  for (const entry of await listEntries(store, KEYS)) if ('value' in entry) values.push(entry.value.key);
  for (const provider of providersWithBuckets(store))
    for (const entry of await listEntries(store, bucketsOf(provider)))
      if ('value' in entry) values.push(...secretsOf(entry.value));
  const profiles = (await listEntries(store, PROFILES)).flatMap((entry) =>
    'value' in entry && entry.trusted ? [{ own: settingsOf(entry.value), base: entry.layer.baseFolder }] : [],
  );
  const foreground = {
    own: settingsOf((settings.foreground ?? {}) as Parameters<typeof settingsOf>[0]),
    base: store.folders.config,
  };
  for (const { own, base } of [...profiles, foreground]) {
    if (own['auth-key']) values.push(own['auth-key']);
    if (own['auth-key-env']) keyVariables.add(own['auth-key-env']);
    addTemplates(SECRET_NAME, own['custom-headers']);
    if (own['auth-keyfile']) keyFiles.add(userPath(own['auth-keyfile'], base));
  }
  redactor.add(...values, ...Array.from(keyVariables, (name) => env[name]), ...Array.from(keyFiles, keyIn));
  return [...keyFiles];
}

/** A key file that can't be read is its own profile's problem. */
function keyIn(path: string): string | undefined {
  try {
    return statSync(path).isFile() ? readText(path, MIB) : undefined;
  } catch {
    return undefined;
  }
}
