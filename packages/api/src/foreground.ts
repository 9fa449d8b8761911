import { statSync } from 'node:fs';
import {
  checkBaseUrl,
  ENDPOINT_KEYS,
  type Foreground,
  holdsToolRules,
  isGeneralKey,
  isVariableName,
  jsonOrText,
  KEY_SOURCES,
  listModels,
  maskSecrets,
  type ProfileSettings,
  RESERVED_KEYS,
  requireProvider,
  requireSettingKey,
  requireToolNames,
  respelt,
  type Settings,
  settingValue,
  UsageError,
  userPath,
  without,
} from '@errand/core';
import { FailureError, foregroundTurns } from '@errand/runner';
import { changeSettings, modelAccess, type Session, userSettings } from './session.ts';

export interface ForegroundView extends Foreground {
  maxParallel?: number | undefined;
  coreTools?: string[] | undefined;
  excludeTools?: string[] | undefined;
}

export async function showForeground(session: Session): Promise<ForegroundView> {
  const { foreground, maxParallel, coreTools, excludeTools } = await userSettings(session);
  return maskSecrets({ ...foreground, maxParallel, coreTools, excludeTools });
}

/** A file may spell a key's setting as `apiKey`, and the rules for where a key may go know only the main spelling. */
export function foregroundOf({ foreground = {} }: Settings): Foreground {
  const { ephemeralSettings } = foreground;
  return ephemeralSettings ? { ...foreground, ephemeralSettings: respelt(ephemeralSettings) } : foreground;
}

export function changeForeground(session: Session, change: (foreground: Foreground) => Foreground): Promise<void> {
  return changeSettings(session, (settings) => {
    settings.foreground = change(foregroundOf(settings));
  });
}

/** Starts afresh on a provider, so that nothing meant for one server reaches another. */
export function onProvider(foreground: Foreground, provider: string): Foreground {
  return { provider, ephemeralSettings: without(foreground.ephemeralSettings, ENDPOINT_KEYS) };
}

/** Sets one checked setting, or removes it. A key source replaces the others, so the one set last is the one used. */
export function withSetting(foreground: Foreground, key: string, value: unknown): Foreground {
  const isKeySource = (KEY_SOURCES as readonly string[]).includes(key) && value !== undefined;
  const rest = without(foreground.ephemeralSettings, isKeySource ? KEY_SOURCES : [key]);
  const kept = isKeySource ? without(foreground, ['auth']) : foreground;
  return { ...kept, ephemeralSettings: value === undefined ? rest : { ...rest, [key]: value } };
}

export function withModelParam(foreground: Foreground, key: string, text: string | undefined): Foreground {
  if (['', ...RESERVED_KEYS].includes(key)) throw new UsageError(`"${key}" can't name a model parameter.`);
  const rest = without(foreground.modelParams, [key]);
  return { ...foreground, modelParams: text === undefined ? rest : { ...rest, [key]: jsonOrText(text) } };
}

/** Turns what the user typed for a setting into its stored value. */
export async function checkedSetting({ cwd }: Session, key: string, text: string): Promise<unknown> {
  if (key === 'auth-key')
    throw new UsageError('A key typed here would stay in your history. Use /key, which reads it unseen.');
  const value = settingValue(key, text);
  if (holdsToolRules(key)) await requireToolNames(value as string[]);
  if (key === 'acp-env' && !(value as string[]).every(isVariableName))
    throw new UsageError('acp-env takes the names of variables, with no $ and no value.');
  if (key === 'base-url') checkBaseUrl(text);
  if (key === 'auth-key-env' && !isVariableName(text)) {
    throw new UsageError('Give the name of the variable that holds the key, such as MY_KEY, with no $ before it.');
  }
  if (key !== 'auth-keyfile') return value;
  const path = userPath(text, cwd);
  // The path is left out of the message, since what was typed may be the key itself.
  if (!statSync(path, { throwIfNoEntry: false })?.isFile())
    throw new UsageError('There is no such key file. Check the path.');
  return text.startsWith('~') ? text : path;
}

export async function setProvider(session: Session, typed: string): Promise<string> {
  const provider = await requireProvider(typed);
  await changeForeground(session, (foreground) => onProvider(foreground, provider));
  return provider;
}

export async function setModel(session: Session, model: string): Promise<void> {
  if (model.trim() === '') throw new UsageError('The model id is empty. /model alone lists the ids.');
  await changeForeground(session, (foreground) => ({ ...foreground, model }));
}

/** Without `text`, removes the setting. */
export async function setSetting(session: Session, typedKey: string, text: string | undefined): Promise<void> {
  const key = await requireSettingKey(typedKey);
  const value = text === undefined ? undefined : await checkedSetting(session, key, text);
  if (key === 'maxTurnsPerPrompt' && value !== undefined && foregroundTurns(value) === undefined) {
    session.warn(
      `"${text}" is not a turn limit, so the default of 1000 applies. Give a positive number, or -1 for none.`,
    );
  }
  if (isGeneralKey(key)) await changeSettings(session, (settings) => Object.assign(settings, { [key]: value }));
  else await changeForeground(session, (foreground) => withSetting(foreground, key, value));
}

/** Without `text`, removes the parameter. */
export function setModelParam(session: Session, key: string, text: string | undefined): Promise<void> {
  return changeForeground(session, (foreground) => withModelParam(foreground, key, text));
}

/** The models of the foreground's server. */
export async function serverModels(session: Session, signal: AbortSignal): Promise<string[]> {
  const { provider, model = '', ephemeralSettings, auth } = foregroundOf(await userSettings(session));
  if (!provider) throw new UsageError('No provider is set. Choose one with /provider NAME.');
  const settings = (ephemeralSettings ?? {}) as ProfileSettings;
  const member = { name: 'foreground', provider, model, modelParams: {}, settings, baseFolder: session.cwd };
  const listed = await listModels({ ...member, buckets: auth?.buckets }, modelAccess(session), signal);
  signal.throwIfAborted();
  if (listed.type === 'failure') throw new FailureError(listed.failure);
  return listed.ids;
}
