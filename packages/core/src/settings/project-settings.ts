import { join } from 'node:path';
import { parseJson } from '../store/document.ts';
import type { Layer } from '../store/layer.ts';
import { parseYaml } from '../store/yaml.ts';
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
  const value = /\.json$/i.test(file)
    ? await parseJson(text, path, SETTINGS_SHAPE)
    : await parseYaml(text, path, SETTINGS_SHAPE);
  return { path, text, value, trusted: await layer.trusts(path, text) };
}
