import { unusableInProfile, usableProfile } from '../settings/unusable.ts';
import type { Kind } from '../store/collection.ts';
import { shapeOf } from '../store/document.ts';
import { LABEL } from '../store/names.ts';
import type { ToolLimit } from '../tool-limits.ts';
import type { BalancerProfile, Profile, ProfileSettings } from './schemas.ts';
import { SETTING_ALIASES, settingKeys } from './setting-keys.ts';
import { validators } from './validators.ts';

export function isBalancer(profile: unknown): profile is BalancerProfile {
  return (profile as { type?: unknown } | null)?.type === 'loadbalancer';
}

export const PROFILES: Kind<Profile> = {
  noun: 'profile',
  subfolder: 'profiles',
  home: 'config',
  shape: (data) =>
    (isBalancer(data) ? shapeOf(validators.balancerProfile) : shapeOf(validators.modelProfile))(usableProfile(data)),
  names: LABEL,
  howToSave: '/profile save model NAME --provider PROVIDER --model MODEL',
};

/** A copy of some settings, under their main spellings. */
export function respelt<T extends Record<string, unknown>>(given: T | undefined): T {
  const settings = { ...given } as ProfileSettings;
  const disabled = [...(settings['tools.disabled'] ?? []), ...(settings['disabled-tools'] ?? [])];
  SETTING_ALIASES.forEach((key, alias) => {
    if (!(alias in settings)) return;
    Object.assign(settings, { [key]: settings[key] ?? settings[alias] });
    delete settings[alias];
  });
  if (disabled.length > 0) settings['tools.disabled'] = disabled;
  return settings as T;
}

/** The settings that errand acts on. */
export function settingsOf(profile: Pick<Profile, 'ephemeralSettings'>): ProfileSettings {
  const settings = respelt(usableProfile(profile).ephemeralSettings);
  // LLxprt Code writes an empty list by default, and there it leaves a subagent unrestricted.
  if (settings['tools.allowed']?.length === 0) delete settings['tools.allowed'];
  return settings;
}

export function toolLimitOf(name: string, profile: Profile): ToolLimit {
  const settings = settingsOf(profile);
  return { source: `profile "${name}"`, allowed: settings['tools.allowed'], disabled: settings['tools.disabled'] };
}

/** The settings that are kept in the file but that errand doesn't act on. */
export function inertKeys(profile: Profile): string[] {
  const unknown = Object.keys(settingsOf(profile)).filter((key) => !Object.hasOwn(settingKeys, key));
  return [...unknown, ...unusableInProfile(profile)];
}
