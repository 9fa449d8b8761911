import { spawn } from 'node:child_process';
import { utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { raw } from '../files/raw-names.ts';
import { SET_ASIDE } from './controls.ts';
import { MARK } from './process-tree.ts';

// Its input lists the process groups that are running. That input ends when errand does, however errand ends.
const SCRIPT = `
root=$1 groups=
while read -r line; do groups=$line; done
if [ -n "$groups" ]; then
  for group in $groups; do [ "$group" = new ] || kill -s KILL -- "-$group"; done
  for round in 1 2 3; do
    for file in $(grep -laF "${MARK}=$root:" /proc/[0-9]*/environ); do pid=\${file%/*}; kill -s KILL "\${pid##*/}"; done
    sleep 0.05
  done
fi
[ -s "$root/known" ] && find "$2" \\( -iname .git -o -iname .errand \\) -prune -cnewer "$root/known" -exec sh -c '
  for path; do grep -qxF -- "$path" "$0" || mv -- "$path" "$path${SET_ASIDE}-$$"; done' "$root/known" {} +
rm -rf "$root" || { chmod -R u+rwx "$root"; rm -rf "$root"; }`;

/** A process that outlives errand, to clear up after a step even on `kill -9`. */
export interface Watchdog {
  /** `new` is one that is about to start. It has no id yet, so it would be found by its mark. */
  running(groups: readonly (number | 'new')[]): void;
  /** The controls from before the command that is about to run. None, once errand has checked them itself. */
  guard(controls: readonly string[] | undefined): void;
  /** Resolves when the step's folder is gone. */
  finish(): Promise<void>;
}

export function startWatchdog(root: string, cwd: string): Watchdog {
  const child = spawn('/bin/sh', ['-c', SCRIPT, 'errand-watchdog', root, cwd], {
    cwd: '/',
    env: { PATH: '/usr/bin:/bin:/run/current-system/sw/bin' },
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  const gone = new Promise<void>((resolve) => child.on('exit', () => resolve()).on('error', () => resolve()));
  child.stdin.on('error', () => {});
  child.unref();
  return {
    running: (groups) => void child.stdin.write(`${groups.join(' ')}\n`),
    guard(controls) {
      const known = join(root, 'known');
      writeFileSync(known, raw(controls ? `${controls.join('\n')}\n` : ''));
      // A second early, since the file system's clock is coarse.
      utimesSync(known, 0, Date.now() / 1000 - 1);
    },
    finish() {
      child.ref();
      child.stdin.end();
      return gone;
    },
  };
}
