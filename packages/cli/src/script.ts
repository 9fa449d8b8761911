import { MIB, UsageError } from '@errand/api';
import { scriptLines } from './parse/script-lines.ts';
import type { Shell } from './shell.ts';

const SCRIPT_LIMIT: number = 16 * MIB;

/** Runs a script up to its first failure, and resolves to that command's exit code. */
export async function runScript({ stdin, execute, output }: Shell, path: string): Promise<number> {
  const name = path === '-' ? 'the script' : path;
  for (const line of scriptLines(await stdin.textOrFile('--script', path, SCRIPT_LIMIT))) {
    const place = `${name}, line ${line.line}: `;
    if ('unclosed' in line)
      throw new UsageError(
        `${place}a ${line.unclosed} is never closed. Close it, or write \\${line.unclosed} for the mark itself.`,
      );
    // Lines are often pasted from a shell, with the program's name.
    const exitCode = await execute(line.words[0]?.text === 'errand' ? line.words.slice(1) : line.words, place);
    if (exitCode === 0) continue;
    output.say(`errand: stopped at line ${line.line} of ${name}.`, 'red');
    return exitCode;
  }
  return 0;
}
