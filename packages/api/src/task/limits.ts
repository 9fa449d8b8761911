import { type Entry, isAcp, type ResolvedProfile, requirePrices, type Settings } from '@errand/core';
import {
  firstLimit,
  type Limit,
  type LimitsBySource,
  originOf,
  type SpendingLimits,
  STANDING_LIMITS,
  type StandingLimits,
  standingLimit,
  turnLimit,
} from '@errand/runner';
import type { Subagent } from '@errand/subagents';
import type { Limits, StepRequest } from './request.ts';

/** -1 is no limit, and so the highest. */
export const isLower = (one: number, other: number): boolean => one !== -1 && (other === -1 || one < other);

/** The limits that bind a step. */
export async function limitsFor(
  { value, trusted }: Entry<Subagent>,
  request: StepRequest,
  profile: ResolvedProfile,
  settings: Settings,
): Promise<SpendingLimits & { maxTurns: Limit; standingLimits?: StandingLimits }> {
  const own = settings.foreground?.ephemeralSettings;
  const parents = request.inherited?.limits;

  /** The limit without the task's. A project's subagent that isn't trusted may lower the user's, but not raise it. */
  const stored = (key: keyof Limits, choose: (limits: LimitsBySource) => Limit): Limit => {
    const users = choose({ profile: profile[key] });
    const subagent = value[key];
    return subagent !== undefined && (trusted || !isLower(users.value, subagent)) ? choose({ subagent }) : users;
  };
  // To a child, its parent is the foreground, and its parent's limits on spending are its own too.
  const foreground = parents
    ? parents.maxTurns.source !== 'fallback' && parents.maxTurns.value
    : own?.maxTurnsPerPrompt;
  const turns = stored('maxTurns', (limits) => turnLimit({ ...limits, foreground }));
  const spending = (key: 'maxTokens' | 'maxCost', setting: 'maxTokensPerRun' | 'maxCostPerRun'): Limit => {
    const limit = asked(
      request,
      key,
      stored(key, (limits) => firstLimit({ ...limits, foreground: own?.[setting] })),
    );
    return parents && isLower(parents[key].value, limit.value) ? parents[key] : limit;
  };

  const maxCost = spending('maxCost', 'maxCostPerRun');
  await requirePricesUnder(maxCost, settings, profile);
  const standing = STANDING_LIMITS.filter((key) => (settings[key] ?? -1) !== -1).map((key) => [key, settings[key]]);
  return {
    maxTurns: asked(request, 'maxTurns', turns),
    maxTokens: spending('maxTokens', 'maxTokensPerRun'),
    maxCost,
    ...(standing.length > 0 && { standingLimits: Object.fromEntries(standing) }),
  };
}

/** What the flags and the plan make of a stored limit. */
function asked(request: StepRequest, key: keyof Limits, stored: Limit): Limit {
  const [flag, planned, isSpending] = [request[key], request.plan?.limits[key], key !== 'maxTurns'];
  const isStored = flag === undefined || (isSpending && request.caps?.includes(key) && isLower(stored.value, flag));
  const limit: Limit = isStored ? stored : { value: flag, source: 'task' };
  // A plan's limit ranks as the task's, but raises none that a flag sets, nor, if it is a stranger's, any on spending.
  const mayRaise = flag === undefined && (request.plan?.isTrusted || !isSpending);
  return planned !== undefined && (mayRaise || isLower(planned, limit.value))
    ? { value: planned, source: 'task' }
    : limit;
}

/** A limit on cost is refused unless every member's price is known. */
export async function requirePricesUnder(maxCost: Limit, settings: Settings, profile: ResolvedProfile): Promise<void> {
  const limit = [maxCost, standingLimit(settings, 'maxCostPerDay')].find(({ value }) => value !== -1);
  // A worker's profile has no members here, and the worker checks its own prices.
  if (!limit || profile.members.length === 0 || isAcp(profile)) return;
  const otherwise = limit.setting ? `set ${limit.setting} to -1` : 'use --max-tokens with --max-cost -1';
  await requirePrices(profile, `The cost limit of $${limit.value} ${originOf(limit)}`, otherwise);
}

/** The subagent's own limit, unless the task gives one. */
export function timeLimitFor({ value }: Entry<Subagent>, { timeout, caps }: StepRequest): number | undefined {
  return timeout === undefined || caps?.includes('timeout') ? value.timeoutSeconds : undefined;
}

export function loopThresholdFor(profile: ResolvedProfile, settings: Settings): number | undefined {
  return profile.loopThreshold ?? settings.foreground?.ephemeralSettings?.toolCallLoopThreshold;
}
