import { createHash } from 'node:crypto';
import { chmodSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const digest = (text, length) => createHash('sha256').update(text).digest('hex').slice(0, length);

/**
 * Lays out what a release really wrote, such as `0.1.0/plans`, for this user. A sample holds each file's content by its
 * path, with a blank for whatever depends on the machine or the day. Never make one again: a new format gets its own.
 */
export function layOut(user, sample, values = {}) {
  const blanks = {
    root: user.root,
    node: process.execPath,
    harness: join(import.meta.dirname, '../harness'),
    now: Date.now(),
    soon: Date.now() + 3_000_000,
    today: new Date().toISOString(),
    day: new Date().toISOString().slice(0, 10),
    boot: 'an earlier boot',
    // These two names are made from the project's path.
    served: digest(user.project, 16),
    start: digest(`${user.project}\0undefined`, 12),
    ...values,
  };
  const filled = (text) => text.replace(/\{\{(\w+)\}\}/g, (_, name) => blanks[name]);
  const files = JSON.parse(readFileSync(join(import.meta.dirname, `stored-by-${sample}.json`), 'utf8'));
  for (const [name, content] of Object.entries(files)) {
    const path = join(user.root, filled(name));
    const bytes = typeof content === 'string' ? filled(content) : Buffer.from(content.base64, 'base64');
    if (name.endsWith('/')) mkdirSync(path, { recursive: true });
    else chmodSync(user.write(path, bytes), name.startsWith('store') ? 0o600 : 0o644);
  }
  return Object.keys(files).flatMap((name) => /^store\/runs\/(\w+)\/run\.log$/.exec(name)?.[1] ?? []);
}
