import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

/** Marks the second start, so that there is never a third. */
const INSIDE = 'ERRAND_BENCH_IN_NAMESPACE';

/** Whether this process has no network device but loopback, not even one that is down. */
function hasOnlyLoopback(): boolean {
  const devices = readFileSync('/proc/self/net/dev', 'utf8').match(/[^\s:]+(?=:)/g) ?? [];
  return devices.join() === 'lo';
}

/** Runs this program again in a new network namespace, and gives its exit code. */
function rerunInNamespace(): number {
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
  const command = [process.execPath, ...process.execArgv, ...process.argv.slice(1)];
  return (
    spawnSync('unshare', inside(...command), { stdio: 'inherit', env: { ...process.env, [INSIDE]: '1' } }).status ?? 1
  );
}

/** Returns only in a process that has no network but loopback. Any other starts such a one, and exits as that does. */
export function leaveNetwork(): void {
  if (!process.env[INSIDE]) process.exit(rerunInNamespace());
  if (!hasOnlyLoopback()) throw new Error('Peers run only where there is no network but loopback.');
}
