import { UsageError } from '../usage-error.ts';

export interface NameRule {
  pattern: RegExp;
  /** What the pattern allows, in words. */
  allows: string;
}

/** Wide enough for a model's name or an e-mail address. */
export const LABEL: NameRule = { pattern: /^\w[\w.@+-]*$/, allows: 'letters, digits and - _ . @ +' };

const LONGEST_NAME = 100;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

export function sameName(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

/** In any letter case. Those that share a name keep their order. */
export function sortedByName<T extends { name: string }>(items: readonly T[]): T[] {
  return items
    .map((item) => ({ item, key: item.name.toLowerCase() }))
    .sort((a, b) => (a.key < b.key ? -1 : a.key > b.key ? 1 : 0))
    .map(({ item }) => item);
}

export function refusePath(noun: string, name: string): void {
  if (/[\\/]|^\.+$/.test(name)) {
    throw new UsageError(`"${name}" is a path, not the name of a ${noun}. Give the name alone, with no slashes.`);
  }
}

export function checkNewName(noun: string, name: string, rule: NameRule): void {
  refusePath(noun, name);
  if (!rule.pattern.test(name) || name.length > LONGEST_NAME) {
    throw new UsageError(
      `"${name.slice(0, LONGEST_NAME)}" can't name a ${noun}. Use up to ${LONGEST_NAME} ${rule.allows}, starting with a letter or digit.`,
    );
  }
  if (WINDOWS_DEVICE.test(name)) throw new UsageError(`"${name}" can't name a file on Windows. Choose another name.`);
}
