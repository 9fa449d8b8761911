import { expect } from 'vitest';

/** A line that needs nothing of a shell but its `~`. */
const isScriptable = (step) => typeof step === 'string' && /^errand [a-z/][^|<>$]*$/.test(step);

/**
 * Takes steps in order, and fails at the first that does. A step is a function or a line of shell. Starting errand is
 * most of a command's cost, so neighbouring errand lines share one `--script`, whose `--yes` is the reader agreeing.
 */
export async function take(reader, steps) {
  const left = [...steps];
  while (left.length > 0) {
    const end = left.findIndex((step) => !isScriptable(step));
    if (end === 0) {
      const step = left.shift();
      if (typeof step === 'function') await step();
      else expectSuccess(await reader.shell(step), step);
      continue;
    }
    const lines = left.splice(0, end === -1 ? left.length : end);
    const script = lines.join('\n').replaceAll(' ~/', ` ${reader.home}/`);
    const result = await reader.run(['--script', reader.write('../steps.errand', script), '--yes']);
    expectSuccess(result, lines[/stopped at line (\d+)/.exec(result.stderr)?.[1] - 1]);
  }
}

export const expectSuccess = ({ exitCode, stdout, stderr }, text) =>
  expect(exitCode, `${text}\n\n${stdout.slice(-2000)}\n${stderr.slice(-2000)}`).toBe(0);
