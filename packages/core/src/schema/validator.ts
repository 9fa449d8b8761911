import type { ErrorObject } from 'ajv';

/** A check of one of errand's own schemas. After a refusal, `errors` says why. */
export interface Validator<T = unknown> {
  (data: unknown): data is T;
  errors?: ErrorObject[] | null;
}

export interface Violation {
  /** The keys and indexes that lead to the faulty value. */
  path: string[];
  problem: string;
}

/** The keys that a JSON pointer, such as `/items/0`, is made of. */
export function pointerKeys(pointer: string): string[] {
  return pointer
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
}

/** Puts a validator's first complaint in words. It never quotes the value, which may be a key. */
export function violation(errors: readonly ErrorObject[] | null | undefined): Violation {
  const error = errors?.[0];
  if (!error) return { path: [], problem: 'is not valid' };
  const path = pointerKeys(error.instancePath);
  switch (error.keyword) {
    case 'required':
      return { path: [...path, String(error.params.missingProperty)], problem: 'is missing' };
    case 'additionalProperties':
      return { path: [...path, String(error.params.additionalProperty)], problem: 'is not a known field' };
    case 'enum':
      return { path, problem: `must be one of ${(error.params.allowedValues as unknown[]).join(', ')}` };
    case 'const':
      return { path, problem: `must be ${JSON.stringify(error.params.allowedValue)}` };
    case 'minLength':
      return { path, problem: 'must not be empty' };
    case 'type':
      return { path, problem: `must be of type ${[error.params.type].flat().join(' or ')}` };
    case 'not':
      return {
        path,
        problem: error.propertyName ? `must not have the key ${error.propertyName}` : "can't have that value",
      };
    default:
      return { path, problem: error.message ?? 'is not valid' };
  }
}
