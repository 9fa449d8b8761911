import {
  describeSetting,
  knownNames,
  requireSettingKey,
  type Session,
  serverModels,
  setModel,
  setModelParam,
  setProvider,
  setSetting,
  showForeground,
  textOrJson,
  UsageError,
} from '@errand/api';
import { type Command, command, type Result } from '../command.ts';
import { interruptible } from '../terminal/signals.ts';
import { columns } from '../views/layout.ts';
import { settingFields } from '../views/stored.ts';

/** `/baseurl` and `/keyfile` are one setting each: bare they show it, and `none` removes it. */
async function showOrSet(session: Session, key: string, value: string | undefined): Promise<Result> {
  if (value !== undefined) {
    await setSetting(session, key, value.toLowerCase() === 'none' ? undefined : value);
    return {};
  }
  const { ephemeralSettings, ...general } = await showForeground(session);
  const current: unknown = ({ ...general, ...ephemeralSettings } as Record<string, unknown>)[key];
  const text = current === undefined ? {} : { text: textOrJson(current) };
  return {
    ...text,
    data: { [key]: current ?? null },
    note: `${key}${current === undefined ? ' is not set' : ''}. ${describeSetting(key)}`,
  };
}

export const FOREGROUND_COMMANDS: readonly Command[] = [
  command({
    name: 'provider',
    summary: 'Start afresh on a provider, or list them',
    args: { name: { describe: 'The provider', names: 'provider', count: 'optional' } },
    examples: ['provider anthropic', 'provider'],
    async run({ name }, { session }) {
      const provider = name === undefined ? (await showForeground(session)).provider : await setProvider(session, name);
      const providers = await knownNames(session, 'provider');
      const data = { provider: provider ?? null, providers };
      if (name !== undefined) return { data, note: `The provider is ${provider}, with no model, URL or key set.` };
      return { data, text: providers.map((known) => (known === provider ? `${known} (current)` : known)).join('\n') };
    },
  }),
  command({
    name: 'model',
    summary: "Choose the model, or list the server's",
    args: { id: { describe: "The model's id; for replay, the recording's path", count: 'optional' } },
    examples: ['model claude-sonnet-4-6', 'model'],
    async run({ id }, { session }) {
      if (id !== undefined) return setModel(session, id).then(() => ({ data: { model: id } }));
      const { model } = await showForeground(session);
      const models = await interruptible((signal) => serverModels(session, signal));
      return {
        data: { model: model ?? null, models },
        text: models.join('\n'),
        note: model ? `The model is ${model}.` : 'No model is set.',
      };
    },
  }),
  command({
    name: 'baseurl',
    summary: "Set the server's URL",
    args: { url: { describe: 'The URL, or none', count: 'optional' } },
    examples: ['baseurl http://127.0.0.1:8080/v1', 'baseurl none'],
    run: ({ url }, { session }) => showOrSet(session, 'base-url', url),
  }),
  command({
    name: 'keyfile',
    summary: 'Read the key from a file',
    args: { path: { describe: 'The file, or none', count: 'optional' } },
    examples: ['keyfile ~/.keys/openai', 'keyfile none'],
    run: ({ path }, { session }) => showOrSet(session, 'auth-keyfile', path),
  }),
  command({
    name: 'set',
    summary: 'Change a setting, or show them',
    args: {
      key: { describe: 'The setting', names: 'setting', count: 'optional' },
      value: { describe: 'Its value; a list is a,b and an object is JSON', count: 'optional' },
    },
    examples: ['set maxTurnsPerPrompt 40', 'set coreTools read,ls,glob,grep', 'set'],
    async run({ key, value }, { session }) {
      if (key !== undefined && value !== undefined) return setSetting(session, key, value).then(() => ({}));
      if (key !== undefined) return showOrSet(session, await requireSettingKey(key), undefined);
      const foreground = await showForeground(session);
      const { modelParams: _params, ephemeralSettings: _settings, ...first } = foreground;
      const all = columns((await knownNames(session, 'setting')).map((name) => [name, describeSetting(name)]));
      return {
        data: foreground,
        text: `${settingFields(first, foreground) || 'Nothing is set.'}\n\nYou can set:\n${all}`,
      };
    },
  }),
  command({
    name: 'set modelparam',
    summary: 'Set a field of each request to the model',
    args: {
      key: { describe: "The field, as the provider's API names it" },
      value: { describe: 'Its value, as JSON or text' },
    },
    examples: ['set modelparam temperature 0.2', 'set modelparam max_tokens 8192'],
    run: ({ key, value }, { session }) => setModelParam(session, key, value).then(() => ({})),
  }),
  command({
    name: 'set unset',
    summary: 'Remove a setting or a model parameter',
    args: {
      key: { describe: 'The setting, or modelparam', names: 'setting' },
      param: { describe: 'After modelparam, the parameter', count: 'optional' },
    },
    examples: ['set unset maxTurnsPerPrompt', 'set unset modelparam temperature'],
    async run({ key, param }, { session }) {
      const isParam = key.toLowerCase() === 'modelparam';
      if (isParam !== (param !== undefined)) throw new UsageError('Use /set unset KEY, or /set unset modelparam KEY.');
      await (param === undefined ? setSetting(session, key, undefined) : setModelParam(session, param, undefined));
      return {};
    },
  }),
];
