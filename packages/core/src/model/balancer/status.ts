import type { Folders } from '../../folders.ts';
import type { ResolvedProfile } from '../../profiles/resolved.ts';
import type { Backend } from '../model.ts';
import type { Lane } from './lane.ts';
import { rotationOf } from './rotation.ts';

export interface MemberStatus extends Backend {
  state: 'ready' | 'backing off' | 'cooling down' | 'slow' | 'no key';
  /** When a backoff or a cooldown ends. */
  until: string | null;
  reason: string | null;
  /** Each is null unless the profile sets the limit that it is kept for. */
  inFlight: { now: number; most: number } | null;
  requestsThisMinute: { now: number; most: number } | null;
  tokensPerMinute: number | null;
}

export interface ProfileStatus {
  name: string;
  policy: ResolvedProfile['policy'];
  /** Under round robin, the member whose turn is next. */
  next: string | null;
  members: MemberStatus[];
}

export const UNLIMITED = { until: null, inFlight: null, requestsThisMinute: null, tokensPerMinute: null } as const;

export function laneStatus({ route: { backend, settings }, monitor, caps }: Lane): MemberStatus {
  const rest = monitor.rest();
  const against = (now: number, most: number | undefined): MemberStatus['inFlight'] => (most ? { now, most } : null);
  return {
    ...backend,
    state: rest ? (rest.isCooling ? 'cooling down' : 'backing off') : monitor.isSlow() ? 'slow' : 'ready',
    until: rest?.until ?? null,
    reason: rest?.reason ?? null,
    inFlight: against(caps.inFlight(), settings['max-concurrent-requests']),
    requestsThisMinute: against(caps.sentThisMinute().length, settings['requests-per-minute']),
    tokensPerMinute: settings.tpm_threshold ? Math.round(monitor.tokensPerMinute()) : null,
  };
}

export function resetHealth(folders: Folders, name: string, lanes: readonly Lane[]): void {
  rotationOf(folders, name).write(undefined);
  for (const { monitor, caps } of lanes) {
    monitor.reset();
    caps.reset();
  }
}
