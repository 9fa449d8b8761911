import { isSameState, type LoggedChange, type PathChange } from '@errand/tools';

/**
 * Each path's first and last state, in the order of the paths, so a folder comes before what it holds. `movedFrom` is
 * where a chain of moves began. With `keepOutsiders`, a path starts from the last version that someone else made.
 */
export function netChanges(changes: readonly LoggedChange[], keepOutsiders = false): PathChange[] {
  const net = new Map<string, PathChange>();
  for (const { path, before, after, movedFrom, followsOutsider } of changes) {
    const change = net.get(path) ?? { path, before, after };
    if (keepOutsiders && followsOutsider && !isSameState(change.before, before))
      Object.assign(change, { before, followsOutsider });
    if (movedFrom) change.movedFrom = net.get(movedFrom)?.movedFrom ?? movedFrom;
    net.set(path, Object.assign(change, { after }));
  }
  return [...net.values()]
    .filter(({ before, after, followsOutsider }) => followsOutsider || !isSameState(before, after))
    .sort((one, other) => (one.path < other.path ? -1 : 1));
}
