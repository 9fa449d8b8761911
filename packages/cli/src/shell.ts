import {
  errorMessage,
  exitCodeOf,
  FailureError,
  forTheUser,
  openSession,
  type Session,
  USAGE_EXIT,
  UsageError,
} from '@errand/api';
import { type Flags, GLOBAL_OPTIONS } from './command.ts';
import { parseWords } from './parse/arguments.ts';
import { fillArguments } from './parse/fill.ts';
import type { Word } from './parse/script-lines.ts';
import { nextWords, select, unknownCommand } from './parse/select.ts';
import { askChoice, canAsk, requireAgreement } from './terminal/ask.ts';
import type { Output } from './terminal/output.ts';
import { StandardInput } from './terminal/stdin.ts';

/** Runs commands one after another in one session, wherever they come from. */
export interface Shell {
  session: Session;
  output: Output;
  stdin: StandardInput;
  /** Resolves to the exit code. `place` starts any error, as in `setup.errand, line 3: `. */
  execute(words: readonly Word[], place?: string): Promise<number>;
}

export async function openShell(output: Output, defaults: Partial<Flags>, storesForeground: boolean): Promise<Shell> {
  const stdin = new StandardInput();
  const warned = new Set<string>();
  let flags: Flags = { json: false, yes: false, quiet: false, ...defaults };
  const session = await openSession({
    cwd: process.cwd(),
    env: process.env,
    storesForeground,
    confirm: async (question) => (flags.yes ? undefined : requireAgreement(question)),
    agreesToAll: () => flags.yes,
    warn(message) {
      if (!warned.has(message)) output.say(`errand: ${message}`, 'yellow');
      warned.add(message);
    },
  });

  async function run(words: readonly Word[]): Promise<number> {
    const { path, command, rest } = select(words);
    const stray = command ? undefined : rest.find(({ text }) => !text.startsWith('-'));
    if (stray) throw await unknownCommand(path, stray.text);
    const needed = Object.values(command?.args ?? {}).filter(({ count }) => count !== 'many').length;
    const { positionals, options } = await parseWords(rest, { ...command?.options, ...GLOBAL_OPTIONS }, needed);
    const { help, json, yes, quiet, ...own } = options;
    if (help) return output.text(await (await import('./help.ts')).helpText(path, command)).then(() => 0);
    if (!command) return run([...words, { text: await chooseNextWord(path), quoted: false }]);

    flags = {
      json: Boolean(json ?? defaults.json),
      yes: Boolean(yes ?? defaults.yes),
      quiet: Boolean(quiet ?? defaults.quiet),
    };
    const takesNoArgs = command.insteadOfArgs !== undefined && command.insteadOfArgs in own;
    if (takesNoArgs && positionals.length > 0)
      throw new UsageError(`With --${command.insteadOfArgs}, /${path} takes no other words. Leave them out.`);
    const input = { ...own, ...(!takesNoArgs && (await fillArguments(command, positionals, session))) };
    const { data, text, isExact, note, exitCode = 0 } = await command.run(input, { session, flags, output, stdin });
    if (flags.json && data !== undefined) await output.json(data, 2);
    else if (text) await (isExact ? output.exact(text) : output.text(text));
    if (note && !flags.quiet) output.say(note);
    return exitCode;
  }

  async function execute(words: readonly Word[], place = ''): Promise<number> {
    warned.clear();
    const exitCode = await run(words).catch((error: unknown) => report(output, error, place));
    return output.exitCodeAfter(exitCode);
  }

  return { session, output, stdin, execute };
}

async function chooseNextWord(path: string): Promise<string> {
  if (canAsk()) return askChoice(`/${path}`, nextWords(path));
  throw new UsageError(`/${path} needs one of: ${nextWords(path).join(', ')}. See errand ${path} --help.`);
}

/** Prints an error, and returns its exit code. */
export function report(output: Output, error: unknown, place = ''): number {
  const advice = forTheUser(error);
  const message = advice ?? errorMessage(error);
  const isUsers = advice !== undefined;
  const isBug = !isUsers && !(error instanceof FailureError);
  output.endLive();
  output.say(`errand: ${place}${isBug ? `A fault in errand, which we'd like to hear of: ${message}` : message}`, 'red');
  if (isBug && process.env.ERRAND_DEBUG) output.say(String((error as Error).stack));
  return isUsers
    ? USAGE_EXIT
    : exitCodeOf(error instanceof FailureError ? error.failure : { kind: 'internal', message });
}
