// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it is here to find
const CONTROL = /\r(?!\n)|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;
const UNESCAPED_BY_JSON = /[\x7f-\x9f\u202a-\u202e\u2066-\u2069]|#(?=#\w{0,20}\[)/g;
/** How GitHub Actions, Azure Pipelines and TeamCity recognise a command in a log. */
const CI_COMMAND = /^[^\S\n\r\u2028\u2029]*:(?=:)|#(?=#\w{0,20}\[)/gm;

const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Text from a model or a file, made unable to move the cursor, retitle the window or reorder what is shown. */
export function inertInTerminal(text: string): string {
  return text.replace(CONTROL, escaped);
}

export function inertInCiLog(text: string): string {
  return text.replace(CI_COMMAND, '$&\\');
}

/** A log obeys commands and escape sequences. Other control characters it only shows. */
export function isSafeInCiLog(text: string): boolean {
  return text.search(CI_COMMAND) < 0 && !text.includes('\x1b') && !text.includes('\x9b');
}

/** JSON that parses to the same value, and is inert in both. */
export function inertJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, null, indent).replace(UNESCAPED_BY_JSON, escaped);
}

export function oneLine(text: string, width: number): string {
  const flat = text
    .slice(0, width * 4)
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .trim();
  return flat.length > width ? `${flat.slice(0, width - 1)}…` : flat;
}
