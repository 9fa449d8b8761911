import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fingerprint, inEachPackage, MANIFEST, ROOT, SCRATCH } from './checkout.mjs';
import { withLock } from './lock.mjs';

/** Each stamp holds the fingerprint of a step's inputs, and lies in its output, so that it is removed with it. */
const INSTALLED = join(ROOT, 'node_modules/.installed');
const BUILT = join(ROOT, 'dist/.built');

/** @type {() => string[]} */
const manifests = () => ['package.json', 'pnpm-lock.yaml', 'pnpm-workspace.yaml', ...inEachPackage('package.json')];
/** @type {() => string} pnpm's copy of the lock file shows an install that was made by hand since. */
const dependencies = () => fingerprint([...manifests(), 'node_modules/.pnpm/lock.yaml']);
/** @type {() => string} */
const sources = () =>
  fingerprint([...manifests(), 'tsconfig.json', 'scripts/build', 'scripts/setup', ...inEachPackage('src')]);

/** @type {(stamp: string, inputs: string) => boolean} */
const matches = (stamp, inputs) => existsSync(stamp) && readFileSync(stamp, 'utf8') === inputs;
/** @type {(inputs: string) => boolean} */
const isBuilt = (inputs) => matches(BUILT, inputs) && existsSync(join(ROOT, 'dist/errand.cjs'));

/** @returns {Promise<void>} */
export function setUp() {
  return withLock(join(SCRATCH, 'setup.lock'), () => {
    if (!matches(INSTALLED, dependencies())) {
      install();
      writeFileSync(INSTALLED, dependencies());
    }
    const started = new Date();
    const inputs = sources();
    if (!isBuilt(inputs)) {
      announce('building');
      // The build is over before V8's optimiser has paid for itself.
      run(process.execPath, ['--no-opt', '--import', 'tsx', 'scripts/build/build.ts']);
      writeFileSync(BUILT, inputs);
    }
    // scripts/errand looks for files newer than this stamp, and must find one that was saved during the build.
    utimesSync(BUILT, started, started);
  });
}

/** @returns {void} */
function install() {
  announce('installing dependencies');
  const pnpm = MANIFEST.packageManager.replace(/\+.*/, '');
  const folder = join(SCRATCH, pnpm);
  // npm writes this file last.
  if (!existsSync(join(folder, 'node_modules/.package-lock.json'))) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'package.json'), '{}');
    run('npm', ['install', '--prefer-offline', '--ignore-scripts', '--no-audit', pnpm], folder);
  }
  run(process.execPath, [
    join(folder, 'node_modules/pnpm/bin/pnpm.cjs'),
    'install',
    '--frozen-lockfile',
    '--prod=false',
    '--ignore-scripts',
    '--config.confirm-modules-purge=false',
    '--config.update-notifier=false',
  ]);
}

/**
 * Says why a person is kept waiting. A script's stderr is left to the command that it asked for.
 * @param {string} step
 * @returns {void}
 */
function announce(step) {
  if (process.stderr.isTTY) console.error(`errand: ${step}...`);
}

/** npm hands its flags to `prepare` as variables. These describe the outer install, and would misdirect ours. */
const OUTER_FLAG = /^npm_config_(global|location|(local_|global_)?prefix|dry_run|omit|production|only|workspaces?)$/i;

/**
 * Runs a program with no input, and shows its output only if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {string} cwd
 * @returns {void}
 */
function run(program, args, cwd = ROOT) {
  const { status, error, stdout, stderr } = spawnSync(program, args, {
    cwd,
    env: Object.fromEntries(Object.entries(process.env).filter(([name]) => !OUTER_FLAG.test(name))),
    stdio: ['ignore', 'pipe', 'pipe'],
    encoding: 'utf8',
    maxBuffer: Number.POSITIVE_INFINITY,
    // There npm is a batch file.
    shell: program === 'npm' && process.platform === 'win32',
  });
  if (status === 0) return;
  throw new Error(`\`${[program, ...args].join(' ')}\` failed.\n${error ? error.message : stdout + stderr}`);
}
