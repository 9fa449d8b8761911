import { isVariableName } from '../credentials/secret-names.ts';
import { userPath } from '../folders.ts';
import type { Member } from '../profiles/resolved.ts';
import { MIB, readText } from '../text-file.ts';
import { errorCode, UsageError } from '../usage-error.ts';
import type { ModelAccess } from './access.ts';

/** A balancer skips a member for this, and for no other fault of configuration. */
export class MissingKey extends UsageError {}

export interface Key {
  value: string;
  /** Where it came from, in words. */
  source: string;
}

export const HOW_TO_GIVE_A_KEY = 'name a key source in the profile (--key-env VAR, /keyfile PATH or /key)';

/** The key from the first source that the profile names. An empty source is an error, never a reason to try the next. */
export async function namedKey({ settings, baseFolder }: Member, access: ModelAccess): Promise<Key | undefined> {
  const { 'auth-key': literal, 'auth-key-name': name, 'auth-keyfile': file, 'auth-key-env': variable } = settings;
  if (literal) return checked(literal, 'the auth-key setting', 'Store one with /key.');
  if (name) return checked(await access.storedKey(name), `the stored key "${name}"`, `Run /key save ${name}.`);
  if (file) {
    const path = await userPath(file, baseFolder);
    return checked(readKeyFile(path), `the key file ${path}`, 'Put the key in it.');
  }
  return variable ? variableKey(variable, access, 'Set it to the key.') : undefined;
}

export function variableKey(variable: string, { env }: ModelAccess, remedy: string): Key {
  if (isVariableName(variable)) return checked(env[variable], `the variable ${variable}`, remedy);
  return checked(env[variable], 'the variable named by auth-key-env', 'That setting takes a name, not the key itself.');
}

function readKeyFile(path: string): string {
  try {
    return readText(path, MIB);
  } catch (error) {
    if (error instanceof UsageError && errorCode(error.cause) === 'ENOENT') throw new MissingKey(error.message);
    throw error;
  }
}

function checked(text: string | undefined, source: string, remedy: string): Key {
  const value = text?.trim();
  if (!value) throw new MissingKey(`No key: ${source} is ${text === undefined ? 'not set' : 'empty'}. ${remedy}`);
  if (/[^\x20-\x7e]/.test(value)) {
    throw new UsageError(
      `The key in ${source} has a line break or another character that a header can't carry. Keep only the key there.`,
    );
  }
  return { value, source };
}
