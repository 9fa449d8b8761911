import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

/** Whether this process has no network device but loopback, not even one that is down. */
export function hasOnlyLoopback(): boolean {
  const devices = readFileSync('/proc/self/net/dev', 'utf8').match(/[^\s:]+(?=:)/g) ?? [];
  return devices.join() === 'lo';
}

/** Runs this program again in a new network namespace, with these further arguments, and gives its exit code. */
export function rerunInNamespace(...args: string[]): number {
  const unshare = process.getuid?.() === 0 ? ['--net'] : ['--net', '--map-root-user'];
  const inside = (...command: string[]): string[] => [
    ...unshare,
    'sh',
    '-c',
    'ip link set lo up && exec "$@"',
    'sh',
    ...command,
  ];
  if (spawnSync('unshare', inside('true')).status !== 0) {
    throw new Error(
      'Peers run only in a network namespace, and `unshare` and `ip` could not make one. Run without peers.',
    );
  }
  const command = [process.execPath, ...process.execArgv, ...process.argv.slice(1), ...args];
  return spawnSync('unshare', inside(...command), { stdio: 'inherit' }).status ?? 1;
}
