import { BrokenFileError, checkDocument, DOCUMENT_LIMIT, EXPANDED_LIMIT, type Shape } from './document.ts';

/** Aliases let a small file stand for a huge or endless value, so the values and their text are counted. */
function expandsTooFar(data: unknown): boolean {
  const values = [data];
  let characters = 0;
  for (const value of values) {
    if (typeof value === 'string') characters += value.length;
    else if (typeof value === 'object' && value !== null) for (const inner of Object.values(value)) values.push(inner);
    if (values.length > DOCUMENT_LIMIT || characters > EXPANDED_LIMIT) return true;
  }
  return false;
}

/** cosmiconfig's explorer runs a checkout's `.config/config.js` and follows `$import`, so only its loader is used. */
export async function parseYaml<T>(text: string, path: string, shape: Shape<T>): Promise<T> {
  const { defaultLoaders } = await import('cosmiconfig');
  let data: unknown;
  try {
    data = await defaultLoaders['.yaml'](path, text);
  } catch (error) {
    const { reason, mark } = error as { reason?: string; mark?: { line: number } };
    // It looks like the space that YAML needs there, so the loader's reason would be a riddle.
    const unusual = text.split('\n').findIndex((line) => /^ *(-|[\w-]+:)?\u00a0/.test(line));
    if (unusual >= 0) throw new BrokenFileError(path, 'not valid YAML (a no-break space)', unusual + 1);
    throw new BrokenFileError(path, `not valid YAML (${reason ?? 'nested too deeply'})`, mark && mark.line + 1);
  }
  if (expandsTooFar(data)) throw new BrokenFileError(path, 'through its aliases, it repeats itself too often');
  // The loader keeps no positions, so only a key at the top has its line found.
  return checkDocument(
    data ?? {},
    path,
    shape,
    async ([key, deeper]) =>
      (deeper === undefined && text.split('\n').findIndex((line) => line.startsWith(`${key}:`)) + 1) || undefined,
  );
}
