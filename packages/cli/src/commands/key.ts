import { clearKey, decodeText, deleteKey, listKeys, loadKey, MIB, saveKey, setKey, UsageError } from '@errand/api';
import { type Command, type Context, command } from '../command.ts';
import { askSecret, canAsk } from '../terminal/ask.ts';

/** Long enough for a password manager to be unlocked; a pipe that nobody writes to doesn't hang a job. */
const KEY_WAIT_SECONDS = 20;

export const NOTHING_MORE = {
  nothing: { describe: 'Caught here, to be refused without being repeated', count: 'many', hidden: true },
} as const;

export async function readKey({ stdin }: Context, reader = '/key', prompt = 'Key'): Promise<string> {
  return canAsk() ? askSecret(prompt) : decodeText(await stdin.read(reader, MIB, KEY_WAIT_SECONDS), 'The key');
}

function refuseTypedKey(words: readonly string[]): void {
  if (words.length === 0) return;
  throw new UsageError(
    '/key takes save NAME, load NAME, delete NAME, list or none. A key typed as an argument would stay in your history, so leave it out to be asked for it, or pipe it in.',
  );
}

export const KEY_COMMANDS: readonly Command[] = [
  command({
    name: 'key',
    summary: 'Store a key, from a hidden prompt or standard input, and use it',
    args: NOTHING_MORE,
    examples: ['key', 'key < key.txt'],
    async run({ nothing }, context) {
      refuseTypedKey(nothing);
      const name = await setKey(context.session, await readKey(context));
      return { data: { name }, note: `Stored the key as "${name}". Profiles saved from now on use it.` };
    },
  }),
  command({
    name: 'key save',
    summary: 'Store a key under a name, or replace it',
    args: { name: { describe: 'A name for the key' }, ...NOTHING_MORE },
    examples: ['key save work'],
    async run({ name, nothing }, context) {
      refuseTypedKey(nothing);
      const saved = await saveKey(context.session, name, () => readKey(context));
      return { data: { name: saved }, note: `Stored the key "${saved}". To use it: /key load ${saved}` };
    },
  }),
  command({
    name: 'key load',
    summary: 'Use a stored key',
    args: { name: { describe: 'The key', names: 'key' } },
    examples: ['key load work'],
    run: async ({ name }, { session }) => ({ data: { name: await loadKey(session, name) } }),
  }),
  command({
    name: 'key none',
    summary: "Remove the foreground's key source",
    examples: ['key none'],
    run: (_input, { session }) => clearKey(session).then(() => ({})),
  }),
  command({
    name: 'key list',
    summary: 'List the names of the stored keys',
    examples: ['key list'],
    async run(_input, { session }) {
      const names = await listKeys(session);
      return names.length > 0
        ? { data: names, text: names.join('\n') }
        : { data: names, note: 'No key is stored. Store one with /key.' };
    },
  }),
  command({
    name: 'key delete',
    summary: 'Delete a stored key that no profile uses',
    args: { name: { describe: 'The key', names: 'key' } },
    examples: ['key delete work --yes'],
    run: ({ name }, { session }) => deleteKey(session, name).then(() => ({ note: `Deleted the key "${name}".` })),
  }),
];
