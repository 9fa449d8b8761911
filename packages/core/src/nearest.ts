import { shortened } from './shortened.ts';

const LONGEST_LIST = 12;
const LONGEST_QUOTE = 200;

/** The candidate that `word` is most likely a misspelling of. */
export async function nearest(
  word: string,
  candidates: readonly string[],
  within?: number,
): Promise<string | undefined> {
  const { distance } = await import('fastest-levenshtein');
  const typed = word.toLowerCase();
  let best: string | undefined;
  // Any very short word is close to any other.
  let shortest = (within ?? Math.min(word.length - 1, Math.max(2, Math.floor(word.length / 3)))) + 1;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - word.length) >= shortest) continue;
    const apart = distance(typed, candidate.toLowerCase());
    if (apart < shortest) [best, shortest] = [candidate, apart];
  }
  return best;
}

/** The start of an error about a name that isn't known: the nearest known name, or else a short list of them. */
export async function unknownName(what: string, word: string, known: readonly string[]): Promise<string> {
  const start = `Unknown ${what} "${shortened(word, LONGEST_QUOTE, '…')}".`;
  if (word.length > LONGEST_QUOTE) return start;
  const [longer, rival] = known.filter((name) => word !== '' && name.toLowerCase().startsWith(word.toLowerCase()));
  const guess = (rival ? undefined : longer) ?? (await nearest(word, known));
  if (guess) return `${start} Did you mean "${guess}"?`;
  if (known.length === 0) return start;
  return `${start} Known: ${known.slice(0, LONGEST_LIST).join(', ')}${known.length > LONGEST_LIST ? ' and more' : ''}.`;
}
