import { remembered } from '../remembered.ts';

/** An index costs about as much as this many searches, and most commands make only a few. */
const SEARCHES_BEFORE_INDEX = 100;

type Search = (lowerCaseName: string) => string[];

const searches = new WeakMap<readonly string[], Search>();

function searchOf(files: readonly string[]): Search {
  const keys = files.map((file) => file.toLowerCase());
  let count = 0;
  let index: Map<string, string[]> | undefined;
  return (wanted) => {
    if (++count > SEARCHES_BEFORE_INDEX) {
      index ??= indexOf(files, keys);
      return index.get(wanted) ?? [];
    }
    const found: string[] = [];
    for (let at = keys.indexOf(wanted); at >= 0; at = keys.indexOf(wanted, at + 1)) found.push(files[at] as string);
    return found;
  };
}

function indexOf(files: readonly string[], keys: readonly string[]): Map<string, string[]> {
  const index = new Map<string, string[]>();
  for (const [at, key] of keys.entries()) index.set(key, [...(index.get(key) ?? []), files[at] as string]);
  return index;
}

/** Those of a folder's files that have a name, in any letter case. */
export function filesNamed(files: readonly string[], name: string): string[] {
  const search = remembered(searches, files, () => searchOf(files));
  return search(name.toLowerCase());
}
