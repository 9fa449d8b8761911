// Runs a scripted team in tmux, and puts what is on its screen into the README. The tools and the view are real.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { withParts } from './markdown.ts';

const ROOT: string = join(import.meta.dirname, '../..');
const COMMAND = 'errand /task orchestrator "Fix the lost last page."';
/** The screen is taken once the tests have run for a moment. */
const MOMENT = /[2-9]\.\d s +bash npm test/;

const scratch: string = mkdtempSync(join(tmpdir(), 'errand-view-'));
const project: string = join(scratch, 'shop');
const env: NodeJS.ProcessEnv = {
  PATH: `${scratch}:${process.env.PATH}`,
  HOME: scratch,
  ERRAND_HOME: join(scratch, 'store'),
  LANG: 'C.UTF-8',
  // The shell would write its history as the folder is being removed.
  HISTFILE: '/dev/null',
};
const run = (program: string, ...args: string[]): string =>
  execFileSync(program, args, { cwd: project, env, encoding: 'utf8', stdio: 'pipe' });
const tmux = (...args: string[]): string => run('tmux', '-u', '-S', join(scratch, 'tmux'), ...args);

function prepare(): void {
  cpSync(join(ROOT, 'examples/review'), project, { recursive: true });
  writeFileSync(join(project, 'package.json'), JSON.stringify({ scripts: { test: 'sleep 6' } }));
  const launcher = `#!/bin/sh\nexec '${process.execPath}' '${join(ROOT, 'dist/errand.cjs')}' "$@"\n`;
  writeFileSync(join(scratch, 'errand'), launcher, { mode: 0o755 });
  run('git', 'init', '--quiet');
  const model = ['--provider', 'replay', '--model', join(import.meta.dirname, 'live-view.replay.jsonl')];
  run('errand', 'profile', 'save', 'model', 'work', ...model, '--set', 'price.input=3', '--set', 'price.output=15');
  run('errand', 'subagent', 'init', 'work');
}

async function screenWith(sign: RegExp): Promise<string> {
  let screen = '';
  for (const deadline = Date.now() + 30_000; Date.now() < deadline; await sleep(100)) {
    screen = tmux('capture-pane', '-p').trimEnd();
    if (sign.test(screen)) return screen;
  }
  throw new Error(`The screen never showed ${sign}. It has:\n${screen}`);
}

try {
  prepare();
  tmux('new-session', '-d', '-x', '100', '-y', '20', 'env', 'PS1=$ ', 'bash', '--norc');
  try {
    await screenWith(/^\$/);
    tmux('send-keys', COMMAND, 'Enter');
    const view = `\`\`\`text\n${await screenWith(MOMENT)}\n\`\`\``;
    run('errand', 'run', 'wait', 'last');
    const readme = join(ROOT, 'README.md');
    writeFileSync(readme, withParts(readFileSync(readme, 'utf8'), { 'live view': view }));
  } finally {
    tmux('kill-server');
  }
} finally {
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}
