/** A word, a colon, and a line of text that starts with a letter. */
const FIELD = /^([A-Za-z][\w-]{0,99}): ([A-Za-z](?:[^\p{C}\p{Z}]| )*)$/u;
/** What YAML takes for something other than text: a keyword, a comment or another field. */
const SYNTAX = /^(true|false|null)$| #|:( |$)/i;

/**
 * The fields of YAML that is nothing but lines of plain text, as most frontmatter is; otherwise undefined. Such a file
 * needn't wait for the library, which is slow both to load and to parse.
 */
export function plainFields(source: string): Map<string, string> | undefined {
  const fields = new Map<string, string>();
  for (const line of source.split('\n')) {
    const [, key, written] = FIELD.exec(line) ?? [];
    const value = written?.trimEnd();
    if (!key || !value || fields.has(key) || SYNTAX.test(key) || SYNTAX.test(value)) return undefined;
    fields.set(key, value);
  }
  return fields;
}
