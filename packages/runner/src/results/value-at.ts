/** The part of JSON data that these keys lead to, or undefined. */
export function valueAt(data: unknown, keys: readonly string[]): unknown {
  const step = (value: unknown, key: string): unknown => {
    const has =
      typeof value === 'object' &&
      value !== null &&
      Object.hasOwn(value, key) &&
      !(Array.isArray(value) && key === 'length');
    return has ? (value as Record<string, unknown>)[key] : undefined;
  };
  return keys.reduce(step, data);
}
