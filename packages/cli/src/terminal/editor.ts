import { isatty } from 'node:tty';
import { UsageError } from '@errand/api';
import { canAsk } from './ask.ts';

/** Finds the user's editor, and returns a function that opens a file in it. */
export function userEditor(): (path: string) => Promise<void> {
  const onWindows = process.platform === 'win32';
  const editor = process.env.VISUAL || process.env.EDITOR || (canAsk() && (onWindows ? 'notepad' : 'vi'));
  if (!editor)
    throw new UsageError('There is no terminal, and neither VISUAL nor EDITOR is set. Set one, or save over the name.');
  return async (path) => {
    const { execa } = await import('execa');
    // The variable is a shell command, as it is for git. The path travels in the environment, so it stays one word.
    const result = await execa(`${editor} ${onWindows ? '"%ERRAND_DRAFT%"' : '"$ERRAND_DRAFT"'}`, {
      shell: true,
      env: { ERRAND_DRAFT: path },
      stdio: [isatty(0) ? 'inherit' : 'ignore', 2, 2],
      reject: false,
    });
    if (result.failed)
      throw new UsageError(`The editor (${editor}) ended with ${result.signal ?? `exit code ${result.exitCode}`}.`);
  };
}
