import { cpSync, existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { newUser, REPOSITORY } from '../harness/user.ts';
import { newClone } from './clone.ts';
import { outsideWorld } from './outside.ts';
import { commandsOf, PAGES } from './pages.ts';
import { newReader } from './reader.ts';
import { expectSuccess } from './steps.ts';

const read = (path) => readFileSync(join(REPOSITORY, path), 'utf8');

function isProgram(path) {
  const file = join(REPOSITORY, path);
  return existsSync(file) && statSync(file).isFile() && (statSync(file).mode & 0o100) !== 0;
}

const inBlocks = PAGES.flatMap(commandsOf).map((line) => line.replace(/\s+#.*/, ''));
const inProse = [...new Set(PAGES.flatMap(({ spans }) => spans))];
const isMention = (span) =>
  !span.includes(' ') && [...inBlocks, ...inProse].some((line) => line.startsWith(`${span} `));

/** The commands in prose, and in no block, that run npm or one of this repository's scripts. */
const QUOTED = inProse
  .filter((span) => /^(npm |\.\/\S+\.sh)/.test(span) || isProgram(span.split(' ')[0]))
  .filter((span) => !inBlocks.includes(span) && !isMention(span));

/** Those that another file runs, and what it holds as long as it does. */
const ELSEWHERE = [
  [/^examples\/try ([\w-]+)$/, 'ci/examples.test.ts', "tryExample('$1')"],
  [/^npm pack$/, 'install/installing.test.ts', "['pack'"],
  [/^npm install git\+URL$/, 'install/installing.test.ts', 'installInProject(gitUrl)'],
];

/** Those that take minutes or need other vendors' programs, and the source that must know their flags. */
const SLOW = [
  [/^scripts\/bench\b/, 'scripts/benchmark/main.ts'],
  [/^scripts\/check-hosts\b/, 'scripts/hosts/main.ts'],
  [/^npm run live-view$/, 'scripts/docs/live-view.ts'],
];
/** It runs this suite. */
const CI = '.ci/run';

const among = (list) =>
  QUOTED.flatMap((line) => list.filter(([pattern]) => pattern.test(line)).map((entry) => [line, ...entry]));

const outside = await outsideWorld();

test("npm's commands and the repository's scripts work as prose gives them", async () => {
  const reader = await newReader(outside);
  await reader.takeFirstSteps();
  const clone = newClone(reader);
  cpSync(join(REPOSITORY, 'docs'), join(clone, 'docs'), { recursive: true });
  cpSync(join(REPOSITORY, 'examples/batch'), reader.project, { recursive: true });
  const others = among([...ELSEWHERE, ...SLOW])
    .map(([line]) => line)
    .concat(CI);
  for (const line of QUOTED.filter((line) => !others.includes(line))) {
    const cwd = line.startsWith('./') ? reader.project : clone;
    expectSuccess(await reader.shell(line, { cwd }), line);
  }
});

test('those that are left to other tests are in them', () => {
  for (const [line, pattern, file, sign] of among(ELSEWHERE))
    expect(read(`packages/cli/test/${file}`), line).toContain(line.replace(pattern, sign));
});

test('the slow ones have the flags that prose gives them', () => {
  for (const [line, , source] of among(SLOW)) {
    const known = read(source).match(/--[\w-]+/g) ?? [];
    expect(known, line).toEqual(expect.arrayContaining(line.match(/--[\w-]+/g) ?? []));
  }
});

const { ERRAND_TEST_SLOW: peers } = process.env;

test.skipIf(!peers)('the slow ones work, at their smallest', { timeout: 3_600_000 }, async () => {
  const clone = newClone(newUser());
  cpSync(join(REPOSITORY, 'README.md'), join(clone, 'README.md'));
  for (const [line] of among(SLOW)) {
    const filled = line.replace(/ \[.*\]/, '').replace(/DIR|~\/peers/, '"$ERRAND_TEST_SLOW"');
    const command = line.startsWith('scripts/bench') ? `${filled} --runs 1 --tasks 20` : filled;
    // That one rewrites the README.
    const cwd = line.startsWith('npm') ? clone : REPOSITORY;
    expectSuccess(await execa(command, { shell: true, cwd, reject: false }), command);
  }
});
