export function without<T extends object>(object: T | undefined, keys: readonly string[]): Partial<T> {
  return Object.fromEntries(Object.entries(object ?? {}).filter(([key]) => !keys.includes(key))) as Partial<T>;
}

/** So that, spread over another object, it changes only what was given. */
export function withoutUndefined<T extends object>(object: T): T {
  return Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined)) as T;
}
