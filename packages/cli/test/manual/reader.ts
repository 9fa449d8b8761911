import { chmodSync, cpSync, existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { execa } from 'execa';
import { ERRAND, newUser, REPOSITORY } from '../harness/user.ts';
import { freePort, started } from '../remote/network.ts';
import { CLIENT_SECRET, FIXED } from './outside.ts';
import { commandsOf, page } from './pages.ts';

const KEYS = [
  'ANTHROPIC_API_KEY',
  'OPENAI_API_KEY',
  'AZURE_OPENAI_API_KEY',
  'GATEWAY_KEY',
  'MY_KEY',
  'TEAM1_KEY',
  'TEAM2_KEY',
];

/** The profile and subagents that the README saves, and every other page starts from. */
export const FIRST_STEPS = commandsOf(page('README.md')).filter((line) =>
  /^errand \S+ save .*(anthropic|manual)/.test(line),
);

const COMMIT = 'git -c user.name=t -c user.email=t@localhost commit -q';
const HISTORY = `git init -q -b main --template= && git add . && ${COMMIT} -m First
  git clone -q --bare --template= . ../origin.git && git remote add origin ../origin.git && git fetch -q origin
  git switch -qc change && echo 'It sells things.' >> README.md && ${COMMIT} -am Second`;

/** Someone who follows the manual: in a clone of a project with one failing test, and with keys. */
export async function newReader(outside) {
  const user = newUser();
  const prefix = join(user.root, 'global');
  const bin = join(prefix, 'bin');
  mkdirSync(join(prefix, 'lib'), { recursive: true });
  user.write(join(user.home, 'script.json'), { turns: [['Done.']] });
  mkdirSync(join(user.root, 'node_modules'));
  symlinkSync(REPOSITORY, join(user.root, 'node_modules/errand'));

  user.write('package.json', { type: 'module', scripts: { test: 'grep -q + src/sum.js' } });
  user.write('src/sum.js', FIXED.replace('+', '-'));
  user.write('README.md', '# Shop\n');
  Object.assign(user.env, outside.env, Object.fromEntries(KEYS.map((name) => [name, `value-of-${name}`])), {
    PATH: [bin, join(REPOSITORY, 'packages/cli/node_modules/.bin'), user.env.PATH].join(delimiter),
    npm_config_prefix: prefix,
    CLIENT_SECRET,
    TEAM: 'shop',
    GITHUB_STEP_SUMMARY: join(user.root, 'summary.md'),
  });
  const shell = (text, options = {}) =>
    execa('bash', ['-e', '-o', 'pipefail', '-c', text], {
      cwd: user.project,
      env: user.env,
      extendEnv: false,
      stdin: 'ignore',
      reject: false,
      ...options,
    });

  /** Makes these paths with `make` for the first reader, and copies them for the others. */
  async function shared(paths, make) {
    const copy = (from, to) => {
      for (const path of paths) cpSync(join(from, path), join(to, path), { recursive: true });
    };
    if (existsSync(join(outside.folder, paths[0]))) return copy(outside.folder, user.root);
    await make();
    copy(user.root, outside.folder);
  }

  await shared(['project', 'origin.git'], () => shell(HISTORY, { reject: true }));
  user.write('.git/config', user.read('.git/config').replace('../origin.git', join(user.root, 'origin.git')));

  /** Leaves things as the README does: errand is on PATH, and has its first profile and subagents. */
  async function takeFirstSteps() {
    chmodSync(user.write(join(bin, 'errand'), `#!/bin/sh\nexec '${process.execPath}' '${ERRAND}' "$@"\n`), 0o755);
    await shared(['store'], () => user.ok(['--script', '-'], { input: FIRST_STEPS.join('\n') }));
  }

  const mayReach = (port) => (user.env.OWN_PORTS += `,${port}`);

  async function withQueue() {
    const port = await freePort();
    const args = ['--bind', '127.0.0.1', '--port', port, '--dir', user.root, '--save', ''];
    await started(execa('redis-server', args, { reject: false }), 'Ready to accept');
    user.env.ERRAND_QUEUE = `redis://127.0.0.1:${port}`;
    mayReach(port);
    await shell('git clone -q "$(git remote get-url origin)" ~/shop', { reject: true });
  }
  return { ...user, shell, takeFirstSteps, mayReach, withQueue };
}
