import { BrokenFileError, checkDocument, type Shape } from './document.ts';

/** cosmiconfig's explorer runs a checkout's `.config/config.js` and follows `$import`, so only its loader is used. */
export async function parseYaml<T>(text: string, path: string, shape: Shape<T>): Promise<T> {
  const { defaultLoaders } = await import('cosmiconfig');
  let data: unknown;
  try {
    data = await defaultLoaders['.yaml'](path, text);
  } catch (error) {
    const { reason, mark } = error as { reason?: string; mark?: { line: number } };
    throw new BrokenFileError(path, `not valid YAML (${reason ?? 'nested too deeply'})`, mark && mark.line + 1);
  }
  // The loader keeps no positions, so only a key at the top has its line found.
  return checkDocument(data ?? {}, path, shape, async ([key, deeper]) => {
    return (deeper === undefined && text.split('\n').findIndex((line) => line.startsWith(`${key}:`)) + 1) || undefined;
  });
}
