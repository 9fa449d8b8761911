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

/** Quoted words that are no command to type: settings, code, and what a page says of a kind of command. */
const NOT_TYPED = [
  ...['appendonly yes', 'maxmemory-policy noeviction', 'openid offline_access', 'await import()'],
  ...['cargo fetch', 'cmd /c', 'kill -9', 'npx NAME', 'python -m NAME', 'sh -c'],
];
/** A program and its arguments, but neither errand nor a tool and its fields. */
const COMMAND = /^(?!errand )([a-z][\w-]*|\.\/\S+\.sh)( [^{]|(?<=\.sh)$)/;

/** The commands in prose, and in no block, that run another program or one of this repository's scripts. */
const QUOTED = inProse
  .filter((span) => (COMMAND.test(span) && !NOT_TYPED.includes(span)) || isProgram(span.split(' ')[0]))
  .filter((span) => !inBlocks.includes(span) && !isMention(span));

/** Those that another file runs, and what it holds as long as it does. */
const ELSEWHERE = [
  [/^examples\/try ([\w-]+)$/, 'ci/examples.test.ts', "tryExample('$1')"],
  [/^npm pack$/, 'install/installing.test.ts', "['pack'"],
  [/^npm install git\+URL$/, 'install/installing.test.ts', 'installInProject(gitUrl)'],
  [/^llama-server (--jinja) -m MODEL\.gguf$/, 'models/llama-server.test.ts', '`$1 '],
  [/^git (cherry-pick) (--no-commit) BASE\.\.BRANCH$/, 'isolation/following.test.ts', "git('$1', '$2', range)"],
  [/^git (add|commit)$/, 'isolation/following.test.ts', "git('$1', "],
  [/^git apply$/, 'manual/scenes.ts', 'git apply'],
  [/^(claude|codex) mcp add errand -- errand mcp$/, '../../../scripts/hosts/coding-agents.ts', "'add', 'errand', '--'"],
  // These run on stand-ins, since the real programs would change the machine or call their makers.
  [/^sudo apt-get install (\S+)$/, 'ci/action.test.ts', 'apt-get install -y -qq $1'],
  [/^sudo sysctl -w (\S+)$/, 'ci/action.test.ts', 'sysctl $1'],
  [/^gemini (--acp)$/, 'acp/presets.test.ts', "toEqual(['$1'"],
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

test("other programs' commands and the repository's scripts work as prose gives them", async () => {
  const reader = await newReader(outside);
  await reader.takeFirstSteps();
  const clone = newClone(reader);
  cpSync(join(REPOSITORY, 'docs'), join(clone, 'docs'), { recursive: true });
  cpSync(join(REPOSITORY, 'examples/batch'), reader.project, { recursive: true });
  const others = among([...ELSEWHERE, ...SLOW])
    .map(([line]) => line)
    .concat(CI);
  for (const line of QUOTED.filter((line) => !others.includes(line))) {
    const cwd = /^(\.\/|git )/.test(line) ? reader.project : clone;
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

test.skipIf(!peers).for(among(SLOW).map(([line]) => line))(
  '%s works, at its smallest',
  { timeout: 1_800_000 },
  async (line) => {
    const clone = newClone(newUser());
    cpSync(join(REPOSITORY, 'README.md'), join(clone, 'README.md'));
    const filled = line.replace(/ \[.*\]/, '').replace(/DIR|~\/peers/, '"$ERRAND_TEST_SLOW"');
    const command = line.startsWith('scripts/bench') ? `${filled} --runs 1 --tasks 20` : filled;
    // That one rewrites the README.
    const cwd = line.startsWith('npm') ? clone : REPOSITORY;
    expectSuccess(await execa(command, { shell: true, cwd, reject: false }), command);
  },
);
