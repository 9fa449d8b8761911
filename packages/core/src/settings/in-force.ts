import type { Store } from '../store/store.ts';
import type { ToolLimit } from '../tool-names.ts';
import { readProjectSettings } from './project-settings.ts';
import type { Settings } from './schemas.ts';

const DEFAULT_PARALLEL = 4;

export interface SettingsInForce {
  maxParallel: number;
  defaultProfile: string | undefined;
  toolLimits: ToolLimit[];
}

/** Lays the project's settings over the user's. Until a project's file is trusted, it can only narrow. */
export async function settingsInForce(store: Store, user: Settings): Promise<SettingsInForce> {
  const inForce: SettingsInForce = {
    maxParallel: user.maxParallel ?? DEFAULT_PARALLEL,
    defaultProfile: user.defaultProfile ?? undefined,
    toolLimits: [{ source: 'your settings', allowed: user.coreTools, disabled: user.excludeTools }],
  };
  for (const layer of store.projects.toReversed()) {
    const project = await readProjectSettings(layer);
    if (!project) continue;
    const { maxParallel = inForce.maxParallel, defaultProfile, coreTools, excludeTools } = project.value;
    inForce.toolLimits.push({ source: project.path, allowed: coreTools, disabled: excludeTools });
    inForce.maxParallel = project.trusted ? maxParallel : Math.min(maxParallel, inForce.maxParallel);
    if (!defaultProfile) continue;
    if (project.trusted) inForce.defaultProfile = defaultProfile;
    else store.warn(`"defaultProfile" in ${project.path} counts only after /trust.`);
  }
  return inForce;
}
