import { SECRET_NAME } from '../credentials/secret-names.ts';
import type { Environment } from '../folders.ts';
import type { ProfileSettings } from '../profiles/schemas.ts';
import { UsageError } from '../usage-error.ts';
import { MissingKey } from './key.ts';

export interface ProfileHeaders {
  /** By lower-case name. */
  headers: Record<string, string>;
  secrets: string[];
}

export function headerName(name: string): string {
  if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name)) {
    throw new UsageError('A name in custom-headers or auth-header is not a header name. Remove its spaces and colons.');
  }
  if (/^(content-length|transfer-encoding)$/i.test(name)) {
    throw new UsageError(`errand sets the ${name} header itself. Remove it from the profile.`);
  }
  return name.toLowerCase();
}

/** Fills in each `${NAME}`, and adds its value to `secrets`. `owner` starts the message for one that isn't set. */
export function fillVariables(template: string, env: Environment, owner: string, secrets: string[]): string {
  return template.replace(/\$\{(\w+)\}/g, (_, variable: string) => {
    const text = env[variable]?.trim();
    if (!text) throw new MissingKey(`${owner} needs the variable ${variable}, which is not set. Set it.`);
    secrets.push(text);
    return text;
  });
}

export function fillHeaders(wanted: Readonly<Record<string, string>>, env: Environment): ProfileHeaders {
  const headers: Record<string, string> = {};
  const secrets: string[] = [];
  for (const [given, template] of Object.entries(wanted)) {
    const name = headerName(given);
    const value = fillVariables(template, env, `The ${given} header`, secrets);
    if (/[^\t\x20-\x7e]/.test(value)) {
      throw new UsageError(`The ${given} header has a line break or a character that is not ASCII. Remove it.`);
    }
    if (SECRET_NAME.test(name)) secrets.push(value.replace(/^(Bearer|Basic) /i, ''));
    headers[name] = value;
  }
  return { headers, secrets };
}

/** The headers that a profile asks for, with `${NAME}` filled in from the environment. */
export function profileHeaders(settings: ProfileSettings, env: Environment): ProfileHeaders {
  return fillHeaders({ 'user-agent': settings['user-agent'] ?? 'errand', ...settings['custom-headers'] }, env);
}
