import type { ProfileSettings } from '../../profiles/schemas.ts';

/** The largest is the most that every Gemini 2.5 model accepts. */
const BUDGETS = { minimal: 1024, low: 2048, medium: 8192, high: 16_384, xhigh: 24_576, max: 24_576 } as const;

/** For models that take a number of tokens in place of an effort. undefined when the profile asks for no reasoning. */
export function thinkingBudget(settings: ProfileSettings): number | undefined {
  const effort = settings['reasoning.effort'] ?? (settings['reasoning.enabled'] ? 'medium' : undefined);
  return settings['reasoning.budgetTokens'] ?? (effort && BUDGETS[effort]);
}
