import type { ProfileSettings } from '../../profiles/schemas.ts';
import type { ModelFailureKind } from '../model.ts';
import type { FailedAttempt } from '../route.ts';
import type { Health } from './schemas.ts';

const MINUTE = 60_000;
/** Without hints, six attempts are over in about 15 seconds. */
const ATTEMPTS = 6;
const FIRST_WAIT_MS = 500;
const LONGEST_BACKOFF_MS = 30_000;
const COOLDOWN_MS = 30_000;
const BREAKER = { threshold: 3, windowMs: MINUTE } as const;

/** These won't pass by themselves soon. A new key or URL has a health record of its own, and so starts afresh. */
const LONG_COOLDOWNS_MS: Partial<Record<ModelFailureKind, number>> = {
  quota: 60 * MINUTE,
  auth: 10 * MINUTE,
  not_found: 10 * MINUTE,
};
/** These are about the request, and say nothing of the server's health. */
const OF_THE_REQUEST: readonly ModelFailureKind[] = ['bad_request', 'context_overflow', 'replay_mismatch'];
/** These are about the account, so another bucket on the same server may do better. */
const OF_THE_ACCOUNT: readonly ModelFailureKind[] = ['auth', 'quota', 'rate_limit'];

export interface Treatment {
  /** Whether the route may be asked again in this turn. */
  mayRetry: boolean;
  /** The least wait before that. */
  delayMs: number;
  /** Whether to prefer any other route that is free. */
  movesOn: boolean;
  hitsSiblings: boolean;
  health: Health | undefined;
}

export interface Circumstances {
  settings: ProfileSettings;
  /** The attempts on this route in this turn, the failed one included. */
  attempts: number;
  hasSiblings: boolean;
  before: Health | undefined;
  now: number;
}

/** What a failure means for its route. */
export function treat(
  attempt: FailedAttempt,
  { settings, attempts, hasSiblings, before, now }: Circumstances,
): Treatment {
  const { kind, retryAfterMs: hint = 0, message: reason } = attempt.failure;
  const { retries, failover_retry_count: count } = settings;
  const isPassing = isRetryable(attempt, settings);
  const mayRetry = isPassing && attempts < Math.min(retries ?? count ?? ATTEMPTS, count ?? Number.POSITIVE_INFINITY);
  const delayMs = isPassing
    ? Math.max(hint, settings.failover_retry_delay_ms ?? backoff(settings.retrywait, attempts))
    : 0;

  // A server that is unreachable or silent seldom recovers within a backoff, and a spare bucket beats any wait.
  const isHopeless = kind === 'network' || kind === 'stalled' || (hasSiblings && OF_THE_ACCOUNT.includes(kind));
  const hadEnough = !mayRetry || attempts >= (count ?? (isHopeless ? 1 : (retries ?? 2)));
  const hitsSiblings = !OF_THE_ACCOUNT.includes(kind);
  if (OF_THE_REQUEST.includes(kind)) return { mayRetry, delayMs, movesOn: hadEnough, hitsSiblings, health: undefined };

  const windowMs = settings.circuit_breaker_failure_window_ms ?? BREAKER.windowMs;
  const failures = [...(before?.failures ?? []).filter((at) => at > now - windowMs), now].slice(-100);
  // A breaker that has been open opens again when its one probe fails.
  const trips =
    failures.length >= (settings.circuit_breaker_failure_threshold ?? BREAKER.threshold) ||
    (before?.avoidUntil ?? 0) > 0;
  // An issuer that is down for a moment says nothing about the login.
  const longMs = attempt.isTransient ? undefined : LONG_COOLDOWNS_MS[kind];
  const cools = longMs !== undefined || (settings.circuit_breaker_enabled ? trips : hadEnough);
  const cooldownMs = hint || (longMs ?? recoveryMs(settings));
  const waitUntil = now + (mayRetry ? delayMs : isPassing ? hint : 0);
  const health = { at: now, reason, failures, waitUntil, avoidUntil: cools ? now + cooldownMs : 0 };
  return { mayRetry, delayMs, movesOn: hadEnough || cools, hitsSiblings, health };
}

export function recoveryMs(settings: ProfileSettings): number {
  return settings.circuit_breaker_recovery_timeout_ms ?? COOLDOWN_MS;
}

/** As in LLxprt Code, the two `failover_` filters choose what is retried in place; anything else moves on at once. */
function isRetryable(
  { failure: { kind, httpStatus }, isTransient }: FailedAttempt,
  settings: ProfileSettings,
): boolean {
  if (kind === 'network' && settings.failover_on_network_errors === false) return false;
  const codes = settings.failover_status_codes;
  if (!codes || httpStatus === undefined || ['auth', 'quota', 'context_overflow'].includes(kind)) return isTransient;
  return codes.includes(httpStatus);
}

/** The jitter keeps steps that failed together from coming back together. */
function backoff(firstMs: number = FIRST_WAIT_MS, attempts: number): number {
  const full = Math.min(firstMs * 2 ** (attempts - 1), Math.max(firstMs, LONGEST_BACKOFF_MS));
  return Math.round(full * (1 - Math.random() / 4));
}
