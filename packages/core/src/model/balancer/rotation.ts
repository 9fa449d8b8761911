import type { Folders } from '../../folders.ts';
import { withLock } from '../../store/lock.ts';
import { fingerprint, SharedState } from './shared-state.ts';
import { validators } from './validators.ts';

/** How many steps a round-robin balancer has handed out, over all processes. */
export function rotationOf(folders: Folders, profile: string): SharedState<number> {
  return new SharedState(folders, `${fingerprint(profile.toLowerCase())}-position`, validators.position);
}

export function takeTurn(rotation: SharedState<number>): Promise<number> {
  const advance = async (): Promise<number> => {
    const position = rotation.read() ?? 0;
    rotation.write(position + 1);
    return position;
  };
  return withLock(`${rotation.path}.lock`, advance).catch(advance);
}
