import {
  ENDPOINT_KEYS,
  type Foreground,
  isGeneralKey,
  KEY_SOURCES,
  type ModelProfile,
  type ProfileSettings,
  requireProvider,
  requireSettingKey,
  settingsInForce,
  UsageError,
  without,
} from '@errand/core';
import { foregroundTurns } from '@errand/runner';
import { checkedSetting, foregroundOf, onProvider, withModelParam, withSetting } from '../foreground.ts';
import { type Session, userSettings } from '../session.ts';
import { toolSettings } from './tool-lists.ts';

export interface ProfileOverrides {
  provider?: string | undefined;
  model?: string | undefined;
  baseUrl?: string | undefined;
  keyEnv?: string | undefined;
  /** They replace the foreground's key source. */
  buckets?: readonly string[] | undefined;
  /** Each is `KEY=VALUE`, or `modelparam.KEY=VALUE`. */
  set?: readonly string[] | undefined;
}

/** The foreground with the overrides laid over it, as a profile. */
export async function captureProfile(session: Session, overrides: ProfileOverrides): Promise<ModelProfile> {
  const settings = await userSettings(session);
  const stored = foregroundOf(settings);
  let draft = withSetting(stored, 'maxTurnsPerPrompt', foregroundTurns(stored.ephemeralSettings?.maxTurnsPerPrompt));
  if (overrides.provider !== undefined) draft = onProvider(draft, await requireProvider(overrides.provider));
  const assignments = [
    ...(overrides.baseUrl === undefined ? [] : [`base-url=${overrides.baseUrl}`]),
    ...(overrides.keyEnv === undefined ? [] : [`auth-key-env=${overrides.keyEnv}`]),
    ...(overrides.set ?? []),
  ];
  const assigned = await applyAssignments(session, {}, assignments);
  draft = await applyAssignments(
    session,
    leavingServer(session, draft, assigned.ephemeralSettings?.['base-url']),
    assignments,
  );

  if (overrides.buckets?.length) draft = withBuckets(draft, overrides.buckets, assigned);

  const { provider, modelParams = {}, auth } = draft;
  const model = overrides.model ?? draft.model;
  if (!provider) throw new UsageError('No provider is set. Choose one with /provider NAME, or add --provider NAME.');
  if (!model?.trim()) throw new UsageError('No model is set. Choose one with /model ID, or add --model ID.');
  const own = draft.ephemeralSettings as ProfileSettings;
  const { toolLimits } = await settingsInForce(session.store, settings);
  const limit = { source: 'the foreground', allowed: own['tools.allowed'], disabled: own['tools.disabled'] };
  return {
    version: 1,
    provider,
    model,
    modelParams,
    ephemeralSettings: { ...own, ...toolSettings([limit, ...toolLimits]) },
    ...(auth && { auth }),
  };
}

function withBuckets(draft: Foreground, buckets: readonly string[], assigned: Foreground): Foreground {
  const replaced = [...KEY_SOURCES, 'requires-auth'];
  const rival = replaced.find((key) => key in (assigned.ephemeralSettings ?? {}));
  if (rival) throw new UsageError(`A profile takes its key from buckets or goes by ${rival}, not both. Leave one out.`);
  return {
    ...draft,
    ephemeralSettings: without(draft.ephemeralSettings, replaced),
    auth: { type: 'oauth', buckets: [...new Set(buckets)] },
  };
}

export async function applyAssignments(
  session: Session,
  start: Foreground,
  assignments: readonly string[],
): Promise<Foreground> {
  let draft = start;
  for (const assignment of assignments) {
    const [, param, typedKey, text] = /^(modelparams?\.)?([^=]+)=(.*)$/is.exec(assignment) ?? [];
    if (typedKey === undefined || text === undefined)
      throw new UsageError('--set takes KEY=VALUE, such as --set retries=3.');
    if (param) {
      draft = withModelParam(draft, typedKey, text);
      continue;
    }
    const key = await requireSettingKey(typedKey);
    if (isGeneralKey(key))
      throw new UsageError(
        `"${key}" is not a profile's setting. Use /set ${key} VALUE; a profile has tools.allowed and tools.disabled.`,
      );
    draft = withSetting(draft, key, await checkedSetting(session, key, text));
  }
  return draft;
}

/** The foreground's key and headers belong to the foreground's server, and don't follow a flag to another. */
function leavingServer(session: Session, draft: Foreground, newUrl: string | undefined): Foreground {
  const settings = draft.ephemeralSettings ?? {};
  const oldUrl = settings['base-url'];
  if (newUrl === undefined || URL.parse(oldUrl ?? '')?.origin === new URL(newUrl).origin) return draft;
  const left: string[] = ENDPOINT_KEYS.filter((key) => key !== 'base-url' && key in settings);
  if (draft.auth) left.push('list of buckets');
  if (left.length > 0)
    session.warn(
      `The foreground's ${left.join(', ')} is for another server, so it was left out. To keep it, use /baseurl first.`,
    );
  return { ...without(draft, ['auth']), ephemeralSettings: without(settings, ENDPOINT_KEYS) };
}
