import { statSync } from 'node:fs';

const TICK_MS = 50;
/** For a file system that counts whole seconds, or pairs of them. */
const COARSE_TICK_MS = 2000;

/** A file system's clock moves in ticks, so a change soon after another may get the same time. Whether that is past. */
export const isSettled = (changedAt: number, now: number): boolean =>
  now - changedAt > (changedAt % 1000 ? TICK_MS : COARSE_TICK_MS);

/** Changes whenever the file or folder does. It is undefined while that can't be relied on. */
function stampOf(path: string): string | undefined {
  const now = Date.now();
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return undefined;
    const { ino, ctimeMs, mtimeMs } = stats;
    return isSettled(Math.max(ctimeMs, mtimeMs), now) ? `${ino} ${ctimeMs} ${mtimeMs}` : undefined;
  } catch {
    return undefined;
  }
}

/** Wraps a reader of files or folders, so that it reads each again only once it has changed. Results are shared. */
export function whileUnchanged<T>(read: (path: string) => T): (path: string) => T {
  const known = new Map<string, { stamp: string | undefined; value: T }>();
  return (path) => {
    const [stamp, last] = [stampOf(path), known.get(path)];
    if (stamp !== undefined && last?.stamp === stamp) return last.value;
    const value = read(path);
    known.set(path, { stamp, value });
    return value;
  };
}
