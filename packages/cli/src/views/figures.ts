import type { RunRecord } from '@errand/api';
import { seconds } from './layout.ts';

type Usage = RunRecord['usage'];

export function duration(milliseconds: number): string {
  const whole = Math.round(milliseconds / 1000);
  if (whole < 60) return seconds(Math.max(0, milliseconds));
  const minutes = Math.floor(whole / 60);
  return minutes < 60 ? `${minutes} min ${whole % 60} s` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export function tokenCount({ inputTokens, outputTokens }: Usage): string {
  const count = inputTokens + outputTokens;
  if (count < 10_000) return String(count);
  return count < 999_500 ? `${Math.round(count / 1000)}k` : `${(count / 1e6).toFixed(1)}M`;
}

/** Empty when the price is unknown. */
export function dollars({ costUsd }: Usage): string {
  return costUsd === null ? '' : `$${costUsd.toFixed(costUsd < 1 ? 4 : 2)}`;
}
