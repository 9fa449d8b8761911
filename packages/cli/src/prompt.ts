import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { writeStored } from '@errand/api';
import { completions } from './parse/complete.ts';
import { scriptLines } from './parse/script-lines.ts';
import { select } from './parse/select.ts';
import type { Shell } from './shell.ts';

const HISTORY_SIZE = 500;
const KEY_SETTING = /auth-key[\s=]|api-?key|custom-headers|:\/\/\S*[@?]/i;
/** After each of these commands, a word past so many may be a key that was typed by mistake. */
const SAFE_WORDS: Readonly<Record<string, number>> = { key: 0, 'key save': 0, auth: 2 };

function mayHoldKey(line: string): boolean {
  const { path, rest } = select((line.match(/\S+/g) ?? []).map((text) => ({ text, quoted: false })));
  return rest.length > (SAFE_WORDS[path] ?? rest.length) || KEY_SETTING.test(line);
}

/** The interactive prompt. Its changes to the foreground last until it ends. */
export async function runPrompt(shell: Shell): Promise<number> {
  // A command that read standard input to its end would end the prompt too.
  shell.stdin.claim('the prompt');
  const historyFile = join(shell.session.store.folders.data, 'history');
  const history = existsSync(historyFile) ? readFileSync(historyFile, 'utf8').split('\n').filter(Boolean) : [];
  shell.output.say('errand: /help lists the commands, Tab completes them, and /quit leaves.');
  let pending = '';
  let unsent = '';
  for (;;) {
    const typed = await readLines(shell, pending ? '   ...> ' : 'errand> ', history, unsent);
    if (!typed) return 0;
    unsent = typed.unsent;
    pending = typed.lines.length > 0 ? `${pending}${typed.lines.join('\n')}\n` : '';
    const commands = [...scriptLines(pending)];
    if (pending.endsWith('\\\n') || commands.some((command) => 'unclosed' in command)) continue;
    pending = '';
    // History is a convenience, so a folder that can't be written doesn't stop the prompt.
    await writeStored(historyFile, history.filter((line) => !mayHoldKey(line)).join('\n'), 'private').catch(() => {});
    for (const command of commands) {
      const words = 'words' in command ? command.words : [];
      if (/^\/?(quit|exit)$/i.test(words[0]?.text ?? '')) return 0;
      const exitCode = await shell.execute(words);
      // Ctrl-C stops one command; any other signal is meant for errand itself.
      if (exitCode > 128 && exitCode !== 130) return exitCode;
      if (exitCode !== 0) break;
    }
  }
}

interface Typed {
  /** Several when they were pasted, and none after Ctrl-C. */
  lines: string[];
  /** The end of a paste that had no line end. */
  unsent: string;
}

/** Resolves to nothing at the end of input. The terminal is let go each time, since a command may need it. */
function readLines({ session }: Shell, prompt: string, history: string[], start: string): Promise<Typed | undefined> {
  const reader = createInterface({
    input: process.stdin,
    output: process.stderr,
    prompt,
    history,
    historySize: HISTORY_SIZE,
    completer(line: string, done: (error: null, found: [string[], string]) => void): void {
      const words = line.trimStart().split(/\s+/);
      const offer = (found: string[]): void =>
        done(null, [found.length === 1 ? [`${found[0]} `] : found, words.at(-1) ?? '']);
      completions(words, session).then(offer, () => offer([]));
    },
  });
  return new Promise((resolve) => {
    const lines: string[] = [];
    let cancelled = false;
    reader.on('line', (line) => lines.push(line) === 1 && setImmediate(() => reader.close()));
    reader.on('SIGINT', () => {
      cancelled = true;
      reader.close();
    });
    reader.on('close', () => {
      if (lines.length === 0) process.stderr.write('\n');
      resolve(lines.length > 0 || cancelled ? { lines, unsent: cancelled ? '' : reader.line } : undefined);
    });
    reader.prompt();
    reader.write(start);
  });
}
