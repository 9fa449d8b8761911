import type { Compaction, ModelRequest } from '@errand/core';
import { compacted, lengthOf, SHORTEST_RESULT } from './view.ts';

/** Sizes in tokens. */
export interface Goal {
  /** What older history is given up for. It lies well below the limit, so that the cache breaks seldom. */
  target: number;
  /** What even the latest turn is cut for. */
  most: number;
  /** What a summary may take. */
  summary: number;
}

export interface Compactor {
  tokens(request: ModelRequest): number;
  /** Notes that stand for all the messages before this index. */
  summarise(before: number): Promise<string>;
}

/** Decides on the least loss that meets the goal: old results, then old turns, then part of the latest results. */
export async function planCompaction(
  request: ModelRequest,
  earlier: Compaction,
  goal: Goal,
  { tokens, summarise }: Compactor,
): Promise<Compaction> {
  const { messages } = request;
  const size = (compaction: Compaction): number => tokens(compacted(request, compaction));
  const latestTurn = Math.max(
    earlier.summarisedBefore,
    messages.findLastIndex(({ role }) => role === 'assistant'),
  );
  const base = { ...earlier, at: messages.length, longestResult: 0 };
  const trimmed = (trimmedBefore: number): Compaction => ({ ...base, trimmedBefore });
  // What was cut once stays cut.
  const from = Math.min(latestTurn, earlier.longestResult > 0 ? earlier.at : earlier.trimmedBefore);
  let plan = trimmed(firstWhere(from, latestTurn, (index) => size(trimmed(index)) <= goal.target));
  if (size(plan) <= goal.target) return plan;

  const without = (summarisedBefore: number): Compaction => ({ ...plan, summarisedBefore, summary: '' });
  const canKeepTurn = size({ ...without(latestTurn), longestResult: SHORTEST_RESULT }) + goal.summary <= goal.most;
  const before = canKeepTurn ? latestTurn : messages.findLastIndex(({ role }) => role !== 'user') + 1;
  if (size(plan) - size(without(before)) > goal.summary)
    plan = { ...plan, summarisedBefore: before, summary: await summarise(before) };
  if (size(plan) <= goal.most) return plan;

  const longest = messages
    .slice(latestTurn)
    .reduce((most, one) => Math.max(most, one.role === 'tool' ? lengthOf(one.content) : 0), SHORTEST_RESULT);
  const isTooLong = (length: number): boolean => size({ ...plan, longestResult: length + 1 }) > goal.most;
  return { ...plan, longestResult: firstWhere(SHORTEST_RESULT, longest, isTooLong) };
}

/** The first number from `low` at which a condition starts to hold, or else `high`. */
function firstWhere(low: number, high: number, holds: (value: number) => boolean): number {
  if (low >= high) return high;
  const middle = Math.floor((low + high) / 2);
  return holds(middle) ? firstWhere(low, middle, holds) : firstWhere(middle + 1, high, holds);
}
