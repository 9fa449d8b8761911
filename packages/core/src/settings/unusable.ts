import { asFields } from '../model/json.ts';
import { without } from '../without.ts';
import { validators } from './validators.ts';

// Release 0.1.0 kept any value under these keys. So a file with a bad one still opens, and the value is ignored.
const LIMITS: readonly string[] = ['maxTokensPerStep', 'maxSecondsPerStep', 'maxCostPerDay'];
const TIMES: readonly string[] = ['shell-default-timeout-seconds', 'shell-max-timeout-seconds'];

/** The keys to ignore in a profile or the foreground, which need not have been checked yet. */
export function unusableInProfile(profile: unknown): string[] {
  const own = asFields(asFields(profile).ephemeralSettings);
  return TIMES.filter((key) => key in own && typeof own[key] !== 'number');
}

export function usableProfile<T>(profile: T): T {
  const keys = unusableInProfile(profile);
  return keys.length === 0
    ? profile
    : { ...profile, ephemeralSettings: without(asFields(asFields(profile).ephemeralSettings), keys) };
}

/** Likewise for a settings file. */
export function unusableInSettings(settings: unknown): string[] {
  const own = asFields(settings);
  const limits = LIMITS.filter((key) => key in own && !validators.settings({ [key]: own[key] }));
  return [...limits, ...unusableInProfile(own.foreground)];
}

export function usableSettings<T>(settings: T): T {
  const keys = unusableInSettings(settings);
  if (keys.length === 0) return settings;
  return { ...without(asFields(settings), keys), foreground: usableProfile(asFields(settings).foreground) } as T;
}
