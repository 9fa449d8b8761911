import { statSync } from 'node:fs';

/** A file system's clock moves in ticks, so a second change this soon after the first may get the same time. */
const TICK_MS = 50;

/** Changes whenever the file or folder does. It is undefined while that can't be relied on. */
function stampOf(path: string): string | undefined {
  const now = Date.now();
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return undefined;
    const { ino, ctimeMs, mtimeMs } = stats;
    const countsWholeSeconds = ctimeMs % 1000 === 0;
    return countsWholeSeconds || now - ctimeMs < TICK_MS ? undefined : `${ino} ${ctimeMs} ${mtimeMs}`;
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
