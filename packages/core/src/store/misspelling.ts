import { nearest } from '../nearest.ts';
import type { Shape } from './document.ts';

/**
 * Unknown fields are kept, since other tools' files have many. But one that is nearly a field that restricts an agent
 * would silently restrict nothing, so it is refused.
 */
export function refusingMisspellings<T>(
  shape: Shape<T>,
  known: readonly string[],
  guarded: readonly string[],
): Shape<T> {
  return async (data) => {
    const found = await shape(data);
    if (found) return found;
    for (const key of Object.keys(data as object)) {
      if (known.includes(key)) continue;
      // Other programs spell a tool list as allowed-tools, disallowedTools and the like.
      const foreign = /tools$/i.test(key) && guarded.includes('tools') ? 'tools' : undefined;
      const meant = foreign ?? (await nearest(key, guarded, key.length > 6 ? 2 : 1));
      if (meant) return { path: [key], problem: `is not a known field, but is close to "${meant}"` };
    }
    return undefined;
  };
}
