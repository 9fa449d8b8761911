import { type Environment, isVariableName, type SearchBackend } from '@errand/core';
import { Unavailable } from '../setup.ts';
import { BACKENDS } from './backends.ts';

export interface SearchEndpoint {
  url: URL;
  key?: { value: string; variable: string };
}

/** Where searches go, and with which key. Throws `Unavailable` when the settings or the environment lack something. */
export function searchEndpoint(settings: SearchBackend, env: Environment): SearchEndpoint {
  const { backend, keyEnv } = settings;
  const { usual, variables = {} } = BACKENDS[backend];
  const required = (variable: string): string => {
    const value = env[variable]?.trim();
    if (!value) throw new Unavailable(`${backend} search needs the variable ${variable}. Set it.`);
    if (!/^[ -~]+$/.test(value))
      throw new Unavailable(`${variable} holds a line break or an odd character. Correct it.`);
    return value;
  };

  const address = settings.url ?? usual?.url ?? settings.searxng_url;
  if (!address) throw new Unavailable(`${backend} search needs an address. Add "url" to "search" in your settings.`);
  const url = URL.parse(address);
  if (!url || !/^https?:$/.test(url.protocol))
    throw new Unavailable('the URL in "search" must start with http:// or https://. Correct your settings.');
  if (backend === 'searxng') url.pathname = url.pathname.replace(/(\/search)?\/?$/, '/search');

  if (keyEnv && !isVariableName(keyEnv))
    throw new Unavailable('"keyEnv" in "search" takes the name of a variable, and no key. Correct your settings.');
  if (usual && !keyEnv && url.href !== usual.url) {
    throw new Unavailable(
      `${usual.keyVariable} goes only to ${usual.url}. For another URL, name the key's variable in "keyEnv".`,
    );
  }
  const variable = keyEnv ?? usual?.keyVariable;
  const key = variable ? { value: required(variable), variable } : undefined;
  for (const [parameter, name] of Object.entries(variables)) url.searchParams.set(parameter, required(name));
  return { url, key };
}
