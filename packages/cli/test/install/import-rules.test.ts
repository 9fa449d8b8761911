import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { newUser, REPOSITORY } from '../harness/user.ts';

const MAY_IMPORT = {
  core: [],
  subagents: ['core'],
  tools: ['core'],
  workspace: ['core'],
  runner: ['core', 'subagents', 'tools', 'workspace'],
  acp: ['core', 'runner'],
  remote: ['core', 'runner', 'workspace'],
  api: ['core', 'subagents', 'tools', 'workspace', 'runner', 'acp', 'remote'],
  mcp: ['api'],
  cli: ['api', 'mcp'],
  unlisted: [],
};

/** Lints these sources under the project's configuration, and gives the paths of those with a forbidden import. */
async function refused(sources) {
  const user = newUser();
  for (const path of ['.biome.json', '.ci/hidden-imports.grit']) user.write(path, readFileSync(join(REPOSITORY, path)));

  for (const [path, source] of Object.entries(sources)) user.write(path, source);
  const { exitCode, stdout } = await execa(
    join(REPOSITORY, 'node_modules/.bin/biome'),
    ['lint', '--vcs-enabled=false', '--reporter=github', '--max-diagnostics=none', '.'],
    { cwd: user.project, reject: false },
  );
  expect(exitCode).toBe(1);
  const errors = stdout.matchAll(
    /^::error title=(?:plugin|lint\/style\/noRestrictedImports),file=.*?(packages\/[^,]+)/gm,
  );
  return [...errors].map((match) => match[1]).sort();
}

test('a package may import only the packages below it', async () => {
  const names = Object.keys(MAY_IMPORT);
  const pairs = names.flatMap((from) => names.map((to) => ({ from, to, path: `packages/${from}/src/${to}.ts` })));
  const sources = Object.fromEntries(pairs.map(({ to, path }) => [path, `export { a } from '@errand/${to}';`]));
  const forbidden = pairs.filter(({ from, to }) => !MAY_IMPORT[from].includes(to));
  expect(await refused(sources)).toEqual(forbidden.map(({ path }) => path).sort());
});

test('no form of import gets round the rule', async () => {
  const forms = [
    "import { a } from '@errand/runner';",
    "import '@errand/runner';",
    "import type { A } from '@errand/runner';",
    "export type { A } from '@errand/runner';",
    "export * from '@errand/runner';",
    "export const a = await import('@errand/runner');",
    "export type A = import('@errand/runner').A;",
    "export type A = typeof import('@errand/runner');",
    "export const a = require('@errand/runner');",
    "import { a } from '@errand/core/deep.ts';",
    "import { a } from '../../../runner/src/index.ts';",
    "import { a } from '../../../core/src/index.ts';",
    "import { a } from '../../../runner/src';",
    "import { a } from '../../node_modules/@errand/runner';",
  ];
  const sources = Object.fromEntries(forms.map((form, index) => [`packages/tools/src/deep/${index}.ts`, form]));
  const paths = await refused({ ...sources, 'packages/tools/src/deep/own.ts': "import { a } from '../index.ts';" });
  expect(paths.map((path) => sources[path]).sort()).toEqual(forms.sort());
});
