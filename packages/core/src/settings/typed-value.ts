import { unknownName } from '../nearest.ts';
import { DEEPEST_DATA, nestsDeeper } from '../nesting.ts';
import { SETTING_ALIASES, settingKeys } from '../profiles/setting-keys.ts';
import { violation } from '../schema/validator.ts';
import { sameName } from '../store/names.ts';
import { UsageError } from '../usage-error.ts';
import { generalKeys } from './schemas.ts';
import { validators } from './validators.ts';

const SETTABLE: Readonly<Record<string, { type: string; items?: { type: string }; description: string }>> = {
  ...settingKeys,
  ...generalKeys,
};

export const SETTING_NAMES: readonly string[] = Object.keys(SETTABLE);

export function isGeneralKey(key: string): key is keyof typeof generalKeys {
  return Object.hasOwn(generalKeys, key);
}

export function holdsToolRules(key: string): boolean {
  return ['coreTools', 'excludeTools', 'allow', 'deny', 'tools.allowed', 'tools.disabled'].includes(key);
}

export function describeSetting(key: string): string {
  return SETTABLE[key]?.description ?? '';
}

export async function requireSettingKey(typed: string): Promise<string> {
  const key = SETTING_ALIASES.get(typed) ?? SETTING_NAMES.find((name) => sameName(name, typed));
  if (key) return key;
  throw new UsageError(
    `${await unknownName('setting', typed, SETTING_NAMES)} /set lists them all; for a model parameter, use /set modelparam KEY VALUE.`,
  );
}

/** JSON where the text is JSON, and otherwise the text itself. */
export function jsonOrText(text: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return text;
  }
  if (nestsDeeper(value, DEEPEST_DATA)) throw new UsageError(`A JSON value nests deeper than ${DEEPEST_DATA} levels.`);
  return typeof value === 'number' && !Number.isFinite(value) ? text : value;
}

/** The other way: text stays as it is, and any other value is written as JSON. */
export const textOrJson = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));

/** Splits at each comma, except one whose next bracket is a closing one, as in `read(*.{a,b})`. */
export function splitList(text: string): string[] {
  const items: string[] = [];
  let [end, isEnclosed] = [text.length, false];
  for (let at = end - 1; at >= -1; at--) {
    if (text[at] === '(' || text[at] === ')') isEnclosed = text[at] === ')';
    if (at >= 0 && (text[at] !== ',' || isEnclosed)) continue;
    items.push(text.slice(at + 1, end).trim());
    end = at;
  }
  return items.filter(Boolean).reverse();
}

/** Reads a typed value as the type that its key has, and checks it. */
export function settingValue(key: string, text: string): unknown {
  const { type, items, description } = SETTABLE[key] ?? { type: 'string', description: '' };
  const isCommaList = type === 'array' && !text.trimStart().startsWith('[');
  const value =
    type === 'string'
      ? text
      : isCommaList
        ? splitList(text).map((item) => (items?.type === 'string' ? item : jsonOrText(item)))
        : jsonOrText(type === 'boolean' ? text.toLowerCase() : text);
  const settings = isGeneralKey(key) ? { [key]: value } : { foreground: { ephemeralSettings: { [key]: value } } };
  if (validators.settings(settings)) return value;
  throw new UsageError(`"${key}" ${violation(validators.settings.errors).problem}. ${description}`);
}
