import { UsageError, unknownName, type Validator, violation, withoutUndefined } from '@errand/core';
import { schemas } from './schemas.ts';
import { validators } from './validators.ts';

/** A caller need not be typed, and a restriction that is misspelt, or lifted by an `undefined`, must not pass unseen. */
export async function checkedOptions<T extends object>(shape: keyof typeof schemas, options: T): Promise<T> {
  if (typeof options !== 'object' || options === null) throw new UsageError('The options must be an object.');
  const given = withoutUndefined(options);
  const known = Object.keys(schemas[shape].properties);
  const stranger = Object.keys(given).find((key) => !known.includes(key));
  if (stranger !== undefined) throw new UsageError(await unknownName('option', stranger, known));
  const isValid: Validator = validators[shape];
  if (isValid(given)) return given;
  const { path, problem } = violation(isValid.errors);
  throw new UsageError(`The option ${path.join('.')} ${problem}.`);
}

export function checkedText(what: string, value: string): string {
  if (typeof value === 'string') return value;
  throw new UsageError(`The ${what} must be a string, not ${value === null ? 'null' : typeof value}.`);
}
