import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeFiles } from '../write-files.ts';
import { type Site, times } from './site.ts';

/** Stores so many subagents, `s0` on, and a profile for every five of them, `p0` on. */
export function storeCrowd({ store }: Site, size: number): void {
  const profile = readFileSync(join(store, 'profiles/mock.json'), 'utf8');
  const subagent = (at: number): string =>
    JSON.stringify({
      name: `s${at}`,
      profile: `p${Math.floor(at / 5)}`,
      description: `Reviews part ${at}.`,
      systemPrompt: 'Review the code for bugs, and answer briefly. '.repeat(20),
    });
  writeFiles(store, Object.fromEntries(times(size, (at) => [`subagents/s${at}.json`, subagent(at)])));
  writeFiles(store, Object.fromEntries(times(size / 5, (at) => [`profiles/p${at}.json`, profile])));
}
