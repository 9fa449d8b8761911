import { join } from 'node:path';
import { BrokenFileError, checkDocument, parseJson } from '../store/document.ts';
import type { Layer } from '../store/layer.ts';
import { UsageError } from '../usage-error.ts';
import type { Settings } from './schemas.ts';
import { SETTINGS_SHAPE } from './settings.ts';

export interface ProjectSettings {
  path: string;
  text: string;
  trusted: boolean;
  value: Settings;
}

export async function readProjectSettings(layer: Layer): Promise<ProjectSettings | undefined> {
  const [file, rival] = (await layer.list('')).filter((name) => /^settings\.(json|ya?ml)$/i.test(name));
  if (!file) return undefined;
  if (rival) throw new UsageError(`${layer.folder} holds both ${file} and ${rival}. Keep one.`);
  const path = join(layer.folder, file);
  const text = await layer.read(path);
  const value = /\.json$/i.test(file) ? await parseJson(text, path, SETTINGS_SHAPE) : await parseYaml(text, path);
  return { path, text, value, trusted: await layer.trusts(path, text) };
}

/** cosmiconfig's explorer runs a checkout's `.config/config.js` and follows `$import`, so only its loader is used. */
async function parseYaml(text: string, path: string): Promise<Settings> {
  const { defaultLoaders } = await import('cosmiconfig');
  let data: unknown;
  try {
    data = await defaultLoaders['.yaml'](path, text);
  } catch (error) {
    const { reason, mark } = error as { reason?: string; mark?: { line: number } };
    throw new BrokenFileError(path, `not valid YAML (${reason ?? 'nested too deeply'})`, mark && mark.line + 1);
  }
  return checkDocument(data ?? {}, path, SETTINGS_SHAPE, async ([key]) => {
    return text.split('\n').findIndex((line) => line.startsWith(`${key}:`)) + 1 || undefined;
  });
}
