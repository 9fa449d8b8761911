import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { REPOSITORY } from '../harness/user.ts';
import { PAGES, page } from './pages.ts';

test('every link within the repository leads somewhere', () => {
  const broken = PAGES.flatMap(({ path, links }) =>
    links.flatMap((link) => {
      if (/^\w+:/.test(link)) return [];
      const [file, anchor] = link.split('#');
      const target = file ? posix.join(posix.dirname(path), file) : path;
      const isThere = anchor ? page(target)?.anchors.includes(anchor) : existsSync(join(REPOSITORY, target));
      return isThere ? [] : `${path}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});

test('the README links to every page', () => {
  const [readme, ...others] = PAGES;
  expect(others.map(({ path }) => path).filter((path) => !readme.links.includes(path))).toEqual([]);
});
