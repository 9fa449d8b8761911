import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import type { Folders } from '../folders.ts';
import { parseJson, type Shape, shapeOf, storableJson } from '../store/document.ts';
import { refuseDeadLink } from '../store/layer.ts';
import { refusingMisspellings } from '../store/misspelling.ts';
import { readStored } from '../store/read.ts';
import { writeStored } from '../store/write.ts';
import { type Settings, schemas } from './schemas.ts';
import { usableSettings } from './unusable.ts';
import { validators } from './validators.ts';

const FIELDS: readonly string[] = Object.keys(schemas.settings.properties);

export const SETTINGS_SHAPE: Shape<Settings> = refusingMisspellings(
  (data) => shapeOf(validators.settings)(usableSettings(data)),
  FIELDS,
  FIELDS,
);

/** The pairs of the modelProfiles setting. */
export function modelProfilesOf({ modelProfiles = [] }: Settings): { model: string; profile: string }[] {
  return modelProfiles.map((pair) => {
    const [model = '', profile = ''] = pair.split('=').map((side) => side.trim());
    return { model, profile };
  });
}

export const settingsFile = ({ config }: Folders): string => join(config, 'settings.json');

export async function readUserSettings(folders: Folders): Promise<Settings> {
  const path = settingsFile(folders);
  if (isThere(path)) return parseJson(readStored(path), path, SETTINGS_SHAPE);
  refuseDeadLink(folders.config);
  return {};
}

/** Call this under the store's lock. */
export async function changeUserSettings(folders: Folders, change: (settings: Settings) => void): Promise<void> {
  const settings = await readUserSettings(folders);
  change(settings);
  const text = await storableJson<Settings>({ version: 1, ...settings }, 'The settings file', SETTINGS_SHAPE);
  await writeStored(settingsFile(folders), text, 'private');
}

/** Settings that can't be reached, as behind a dangling link, are an error: taken for none, their restrictions would lapse. */
function isThere(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch {
    return true;
  }
}
