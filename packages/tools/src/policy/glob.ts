import { UsageError } from '@errand/core';
import picomatch from 'picomatch/posix';

/** Matching backtracks, so its time grows as a power of the number of stars. */
export const MOST_STARS = 6;

export function hasTooManyStars(glob: string): boolean {
  return glob.split(/[,/]/).some((part) => (part.match(/\*+/g) ?? []).length > MOST_STARS);
}

export function globMatcher(glob: string, nocase = false): (name: string) => boolean {
  if (hasTooManyStars(glob))
    throw new UsageError(`"${glob}" has more than ${MOST_STARS} stars in one name. Use a simpler pattern.`);
  // picomatch would read these as parts of a regular expression, but folders such as app/(shop) are common.
  return picomatch(glob.replace(/(?<!\\)[()|]/g, '\\$&'), { dot: true, posix: true, nonegate: true, nocase });
}

/** Splits a pattern into the folders before its first wildcard, and the rest. */
export function literalStart(pattern: string): { base: string; glob: string } {
  const parts = pattern.split('/');
  const wild = parts.findIndex((part) => /[*?[{]/.test(part));
  if (wild < 0) return { base: pattern, glob: '' };
  return { base: parts.slice(0, wild).join('/') || (wild > 0 ? '/' : '.'), glob: parts.slice(wild).join('/') };
}
