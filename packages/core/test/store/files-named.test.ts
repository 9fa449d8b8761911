import { expect, test } from 'vitest';
import { filesNamed } from '../../src/store/files-named.ts';

test('a listing gives the same answers however often it is searched, and is not gone through each time', () => {
  let passes = 0;
  const files = new Proxy(['never found', 'a', 'B', 'b'], {
    get: (target, key) => {
      if (key === '0') passes++;
      return target[key];
    },
  });
  for (let round = 0; round < 100; round++)
    expect(['A', 'b', 'c'].map((name) => filesNamed(files, name))).toEqual([['a'], ['B', 'b'], []]);
  expect(passes).toBeLessThan(10);
});
