import { expect, test } from 'vitest';
import { GLOBAL_OPTIONS, ROOT_OPTIONS } from '../../src/command.ts';
import { COMMANDS } from '../../src/commands/table.ts';
import { outsideWorld } from './outside.ts';
import { PAGES } from './pages.ts';
import { commandsIn, IN_BLOCKS, IN_HELP, isMention, parsed, QUOTED } from './quoted.ts';
import { newReader } from './reader.ts';
import { FILES, filled, SCENES } from './scenes.ts';
import { take } from './steps.ts';

/** Whole lines for the mentions that no example covers. */
const SPELLED_OUT = [
  'errand subagent show reviewer --json',
  'errand subagent save judge work manual "Judge." --output-schema verdict.json',
  'errand quit',
];

/** Other programs' flags, where a page quotes one alone. */
const FOREIGN_FLAGS = ['--security-opt', '--inspector'];

const LINES = [...new Set([...IN_HELP, ...QUOTED.filter((line) => !isMention(line)), ...SPELLED_OUT].map(filled))];

const outside = await outsideWorld();

async function readerWithFiles() {
  const reader = await newReader(outside);
  await reader.takeFirstSteps();
  for (const [path, content] of Object.entries(FILES)) reader.write(path, content);
  return reader;
}

const NAMED_SCENES = SCENES.map((scene) => [scene.name, scene]);

test.for(NAMED_SCENES)('the commands in prose and in the help that %s work', async ([, scene], { skip }) => {
  skip(Boolean(scene.isSkipped));
  const lines = LINES.filter((line) => SCENES.find(({ takes }) => takes.test(line)) === scene);
  expect(lines).not.toEqual([]);
  const reader = await readerWithFiles();
  const { first = [], steps } = await scene.set(reader);
  await take(reader, [...first, ...lines.flatMap(steps)]);
});

function uncovered(mentions) {
  const run = [...LINES, ...IN_BLOCKS].map(parsed);
  return mentions.filter((line) => {
    const { path, command, flags } = parsed(line);
    const fits = (other) => (command ? other.command === command : other.path.startsWith(`${path} `));
    return !run.some((other) => fits(other) && flags.every((flag) => other.flags.includes(flag)));
  });
}

test('a command that is only named, with any flags, is in a line that is run', () => {
  expect(uncovered([...QUOTED.filter(isMention), ...COMMANDS.map(({ name }) => name)])).toEqual([]);
});

test('a command that is wrong, or that no test can run, is noticed', async () => {
  expect(['/etc/hosts', '/run log ID [--step S]', '$ errand /tsak'].map(commandsIn)).toEqual([
    [],
    ['errand run log ID', 'errand run log ID --step S'],
    ['errand tsak'],
  ]);
  expect(uncovered(['errand task --isolated', 'errand task --isloated'])).toEqual(['errand task --isloated']);
  expect(() => filled('errand run log THING')).toThrow('give THING a value');
  const lines = ['errand run list', 'errand run lsit'];
  await expect(take(await readerWithFiles(), lines)).rejects.toThrow(/^errand run lsit/);
});

test('a flag that is quoted alone belongs to some command', () => {
  const known = Object.assign({}, ROOT_OPTIONS, GLOBAL_OPTIONS, ...COMMANDS.map(({ options }) => options));
  // That page is about another program.
  const unknown = PAGES.filter(({ path }) => path !== 'docs/benchmarks.md').flatMap(({ path, spans }) =>
    spans.flatMap((span) => {
      const [flag, name] = /^--([a-z][\w-]*)/.exec(span) ?? [];
      return !flag || name in known || FOREIGN_FLAGS.includes(flag) ? [] : `${path}: ${span}`;
    }),
  );
  expect(unknown).toEqual([]);
});
