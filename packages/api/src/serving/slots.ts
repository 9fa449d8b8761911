import { join } from 'node:path';
import { type Folders, type Release, tryLock, UsageError } from '@errand/core';

export const DEFAULT_MAX_AGENTS = 100;

/** The slots that this process holds or is trying for. */
const own = new Set<string>();

/** Takes one of the slots that all of a user's servers share. That of a killed process lapses by itself. */
export async function takeSlot({ data }: Folders, most: number): Promise<Release> {
  // From a random start, another server's slots are seldom in the way.
  const start = Math.floor(Math.random() * most);
  for (let tried = 0; tried < most; tried++) {
    const path = join(data, 'served', 'slots', String((start + tried) % most));
    if (own.has(path)) continue;
    own.add(path);
    let release: Release | undefined;
    try {
      release = await tryLock(path);
    } finally {
      if (!release) own.delete(path);
    }
    if (release) return () => release().finally(() => own.delete(path));
  }
  throw new UsageError(
    `The limit on agents that run at once (${most}, over all servers) is reached. Call wait or kill_agent and try again, or ask the user to raise maxAgents.`,
  );
}
