import { stripVTControlCharacters } from 'node:util';
import { execa } from 'execa';
import { expect, onTestFinished } from 'vitest';
import { ERRAND, quoted } from './user.ts';

/** util-linux's `script` provides the terminal; other systems' takes other flags. */
export const hasTerminal = process.platform === 'linux';

/** Runs errand on a real terminal, to be typed at. */
export function onTerminal(user, args, env = {}) {
  const command = `stty cols 120 rows 40; exec ${[process.execPath, ERRAND, ...args].map(quoted).join(' ')}`;
  const child = execa('script', ['-qefc', command, '/dev/null'], {
    cwd: user.project,
    env: { ...user.env, TERM: 'xterm-256color', SHELL: '/bin/sh', ...env },
    extendEnv: false,
    reject: false,
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  let raw = '';
  let seen = 0;
  child.stdout.on('data', (chunk) => {
    raw += chunk;
  });
  const screen = () => stripVTControlCharacters(raw);
  return {
    screen,
    raw: () => raw,
    exitCode: () => child.then((result) => result.exitCode),
    type: (keys) => child.stdin.write(keys),
    /** Waits for text that comes after what was last waited for. */
    async sees(text) {
      await expect.poll(() => screen().slice(seen), { timeout: 20_000, interval: 10 }).toContain(text);
      seen = screen().indexOf(text, seen) + text.length;
    },
    async answer(question, keys) {
      await this.sees(question);
      this.type(keys);
    },
  };
}
