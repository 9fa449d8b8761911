export interface Limit {
  /** -1 is no limit. */
  value: number;
  source: 'task' | 'subagent' | 'profile' | 'foreground' | 'fallback';
}

/** Caps on what the whole run has spent. A step sends no request that would pass its own. */
export interface SpendingLimits {
  maxTokens: Limit;
  /** In dollars. */
  maxCost: Limit;
}

export interface Spending {
  tokens: number;
  costUsd: number;
}

export type LimitsBySource = Partial<Record<Exclude<Limit['source'], 'fallback'>, number | undefined>>;

export function firstLimit(limits: LimitsBySource, fallback: number = -1): Limit {
  for (const source of ['task', 'subagent', 'profile', 'foreground'] as const) {
    const value = limits[source];
    if (value !== undefined) return { value, source };
  }
  return { value: fallback, source: 'fallback' };
}
