import { expect, test } from 'vitest';
import { nestingVariables, outerRun } from '../src/delegation/nesting.ts';

test('the variable that names an outer run is read back, or refused if it was altered', () => {
  const nesting = { depth: 0, maxDepth: 1, maxChildren: 32, socket: '' };
  expect(outerRun(nestingVariables(nesting))).toEqual(nesting);
  for (const ERRAND_PARENT of ['{', '1', '{}', JSON.stringify({ ...nesting, depth: 'deep' })])
    expect(() => outerRun({ ERRAND_PARENT })).toThrow('has been altered');
});
