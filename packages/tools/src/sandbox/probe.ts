import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PRIVATE_FILE, PRIVATE_FOLDER, remembered, tempObstacle, trustedProgram } from '@errand/core';
import { entryAt } from '../files/links.ts';
import { modeOf } from '../policy/policy.ts';
import type { ToolSetup } from '../setup.ts';
import { systemFile } from './system-file.ts';

export const SEATBELT = '/usr/bin/sandbox-exec';

const OPT_OUT = 'pass --no-sandbox if this is already a throwaway container';
const APPARMOR_SWITCH = '/proc/sys/kernel/apparmor_restrict_unprivileged_userns';

/** Without --cap-drop, root could undo the mounts. The PID namespace is what ends every descendant. */
export function isolationFlags(network: boolean): string[] {
  const always =
    '--unshare-user --unshare-pid --unshare-ipc --unshare-uts --cap-drop ALL --new-session --die-with-parent';
  // Root needs no capability to write kernel settings, so /proc/sys is made read-only.
  const system = '--dev /dev --proc /proc --ro-bind /proc/sys /proc/sys';
  return `${always} ${network ? '' : '--unshare-net '}${system}`.split(' ');
}

function remedyFor(complaint: string): string {
  const cause = `the sandbox can't start (${complaint.trim().split('\n')[0]}).`;
  if (process.platform === 'darwin') return `${cause} Run errand outside any other sandbox, or ${OPT_OUT}.`;
  if (entryAt('/.dockerenv') || entryAt('/run/.containerenv')) {
    return `${cause} Start the container with --security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined, or ${OPT_OUT}.`;
  }
  return systemFile(APPARMOR_SWITCH) === '1'
    ? `${cause} AppArmor forbids it: run \`sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0\`.`
    : `${cause} Allow unprivileged user namespaces, or ${OPT_OUT}.`;
}

const noteOf = ({ folders }: ToolSetup): string => join(folders.data, 'sandbox-works');

/** What has been found to work, for the steps of a run in one folder, which have the same list of key files. */
const working = new WeakMap<ToolSetup['keyFiles'], Set<string>>();

export function forgetSuccess(setup: ToolSetup): void {
  working.delete(setup.keyFiles);
  rmSync(noteOf(setup), { force: true });
}

/** What a success depends on. A stale note can only make a command fail, since none ever runs unconfined instead. */
function circumstances(program: string, { shell }: ToolSetup): string {
  const system = ['/proc/sys/kernel/random/boot_id', '/proc/sys/user/max_user_namespaces', APPARMOR_SWITCH].map(
    systemFile,
  );
  const filters = systemFile('/proc/self/status').match(/^(Seccomp|CapEff|NoNewPrivs).*/gm);
  return JSON.stringify([
    program,
    entryAt(program)?.ctimeMs,
    entryAt('/proc/1')?.ctimeMs,
    process.getuid?.(),
    shell.network,
    system,
    filters,
  ]);
}

/** Why no command can run, with the remedy. */
export async function findObstacle(setup: ToolSetup): Promise<string | undefined> {
  const { cwd, keyFiles, shell, policy } = setup;
  const asked = `${shell.confined} ${shell.network} ${modeOf(policy)} ${cwd}`;
  const known = remembered(working, keyFiles, () => new Set<string>());
  const obstacle = known.has(asked) ? undefined : await probe(setup);
  if (!obstacle) known.add(asked);
  return obstacle;
}

async function probe(setup: ToolSetup): Promise<string | undefined> {
  const { shell, policy, folders } = setup;
  if (!shell.confined && modeOf(policy) === 'read-only')
    return 'only the sandbox can keep a command read-only. Leave out --no-sandbox, or use another permission mode.';
  if (shell.confined && process.platform !== 'linux' && process.platform !== 'darwin')
    return `there is no sandbox for this system. On Windows use WSL 2, or ${OPT_OUT}.`;
  const bash = trustedProgram('bash', setup);
  if (!bash) return 'bash is not installed. Install it, and put it on PATH.';
  const noTemp = tempObstacle();
  if (noTemp || !shell.confined) return noTemp;

  const program = process.platform === 'darwin' ? SEATBELT : trustedProgram('bwrap', setup);
  if (!program) return `the sandbox needs bubblewrap. Install it (\`sudo apt-get install bubblewrap\`), or ${OPT_OUT}.`;
  const key = circumstances(program, setup);
  if (systemFile(noteOf(setup)) === key) return undefined;
  const flags =
    program === SEATBELT
      ? ['-p', '(version 1)(allow default)']
      : ['--ro-bind', '/', '/', ...isolationFlags(shell.network)];
  const { spawnSync } = await import('node:child_process');
  const { status, stderr, error } = spawnSync(program, [...flags, '/bin/sh', '-c', ':'], {
    env: {},
    encoding: 'utf8',
    timeout: 10_000,
  });
  if (status !== 0) return remedyFor(stderr || error?.message || `status ${status}`);
  try {
    mkdirSync(folders.data, { recursive: true, mode: PRIVATE_FOLDER });
    writeFileSync(noteOf(setup), key, { mode: PRIVATE_FILE });
  } catch {
    // The next run probes again.
  }
  return undefined;
}
