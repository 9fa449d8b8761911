import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { calls } from '../harness/chat-server.ts';
import { REPOSITORY } from '../harness/user.ts';
import { containing } from '../tools/use-tools.ts';
import { installed, inTurns, userWith } from './setup.ts';

const HARNESS = join(import.meta.dirname, '../harness');
const TYPESCRIPT = {
  command: 'typescript-language-server',
  args: ['--stdio'],
  file_extensions: ['.ts'],
  initialization_options: { tsserver: { path: installed('typescript5/lib/tsserver.js') } },
};

function project(server = TYPESCRIPT) {
  // The last server that takes a file has it, so the first is never started.
  const user = userWith({ lsp: { servers: { outranked: { command: 'none', file_extensions: ['.ts'] }, ts: server } } });
  // The sandbox shows the programs on the PATH, and the packages beside them.
  const folders = [installed('.bin'), join(REPOSITORY, 'node_modules/.bin'), HARNESS];
  user.env.PATH = [...folders, user.env.PATH].join(delimiter);
  user.write('tsconfig.json', { compilerOptions: { strict: true, lib: ['es5'], types: [] } });
  user.write('src/shape.ts', '\ufeffexport interface Shape {\r\n  area(): number;\r\n}\r\n');
  user.write(
    'src/a square.ts',
    "import type { Shape } from './shape';\n/** Four equal sides. */\nexport class Square implements Shape {\n  area() { return 4; }\n}\n",
  );
  user.write(
    'src/main.ts',
    "import { Square } from './a square';\nconst tile = new Square();\nexport const size: number = Math.abs(tile.area());\n",
  );
  return user;
}

test('each tool answers from a real language server, by position or by symbol', async () => {
  const square = 'src/a square.ts:3:14: export class Square implements Shape {';
  const cases = [
    ['lsp_definitions', { path: 'src/main.ts', line: 2, column: 18 }, square],
    ['lsp_definitions', { symbol: 'Shape' }, 'src/shape.ts:1:18: export interface Shape {'],
    [
      'lsp_implementations',
      { path: 'src/shape.ts', symbol: 'Shape.area' },
      'src/a square.ts:4:3: area() { return 4; }',
    ],
    ['lsp_type_definitions', { path: 'src/main.ts', line: 3, symbol: 'tile' }, square],
    [
      'lsp_references',
      { path: 'src/a square.ts', symbol: 'Square' },
      `${square}\nsrc/main.ts:1:10: import { Square } from './a square';\nsrc/main.ts:2:18: const tile = new Square();`,
    ],
    ['lsp_hover', { path: 'src/main.ts', symbol: 'Square' }, expect.stringContaining('Four equal sides.')],
    [
      'lsp_symbols',
      { path: 'src/shape.ts' },
      'src/shape.ts:1:18: interface Shape | export interface Shape {\nsrc/shape.ts:2:3: method Shape.area | area(): number;',
    ],
    ['lsp_symbols', { query: 'Squ' }, expect.stringMatching(/^src\/a square.ts:3:\d+: class Square/)],
    ['lsp_diagnostics', { path: 'src/main.ts' }, 'No diagnostics.'],
    [
      'lsp_definitions',
      { path: 'src/main.ts', symbol: 'abs' },
      expect.stringMatching(/^Not shown: 1 in files that you can't read/),
    ],
    ['lsp_references', { symbol: 'area' }, expect.stringContaining('declared at src/a square.ts:4, src/shape.ts:2')],
    ['lsp_hover', { path: 'src/main.ts', line: 99, column: 1 }, expect.stringContaining('has lines 1 to 4')],
    ['lsp_hover', { path: 'src/main.ts', symbol: 'nothing' }, expect.stringContaining('No symbol "nothing"')],
    ['lsp_diagnostics', { path: 'tsconfig.json' }, expect.stringContaining('No language server takes')],
    ['lsp_diagnostics', { path: '../outside.ts' }, expect.stringContaining('outside')],
  ];
  const { results, stderr } = await inTurns(
    project(),
    [() => ({ reply: calls(...cases) })],
    ['--permissions', 'read-only'],
  );
  expect(results, stderr).toEqual(cases.map((one) => one[2]));
});

test('diagnostics follow edits to other files, new files and changes from outside', async () => {
  const user = project();
  user.write('src/user.ts', "import { limit } from './limit';\nexport const most: number = limit;\n");
  const check = ['lsp_diagnostics', { path: 'src/user.ts' }];
  const mend = () => {
    user.write('src/limit.ts', 'export const limit = 2;\n');
    return { reply: calls(check) };
  };
  const { results } = await inTurns(user, [
    check,
    ['write', { path: 'src/limit.ts', content: 'export const limit = 1;\n' }],
    check,
    ['edit', { path: 'src/limit.ts', old_string: '1', new_string: "'one'" }],
    check,
    check,
    mend,
  ]);
  const wrongType =
    "src/user.ts:2:14: error 2322: Type 'string' is not assignable to type 'number'. | export const most: number = limit;";
  expect([0, 2, 4, 5, 6].map((at) => results[at])).toEqual([
    expect.stringContaining('Cannot find module'),
    'No diagnostics.',
    wrongType,
    wrongType,
    'No diagnostics.',
  ]);
});

test('a denied file is neither opened nor shown, and results are capped', async () => {
  const user = project();
  user.write('src/many.ts', `export const often = 1;\n${'often;\n'.repeat(300)}`);
  const list = [
    ['lsp_references', { path: 'src/a square.ts', symbol: 'Square' }],
    ['lsp_symbols', { path: 'src/main.ts' }],
    ['lsp_references', { symbol: 'often' }],
  ];
  const { results } = await inTurns(user, list, ['--deny', 'read(src/main.ts)']);
  expect(results).toEqual(containing('src/a square.ts:3', 'Not allowed', 'first 200 of 301'));
  expect(results[0]).not.toContain('main.ts');
});

test('a server that is silent about a file is not taken to mean that it is clean', async () => {
  const user = project({
    command: 'node',
    args: [join(HARNESS, 'mute-language-server.mjs')],
    file_extensions: ['ts'],
    timeout: 3000,
  });
  const before = user.read('src/main.ts');
  const { results } = await inTurns(user, [
    ['lsp_diagnostics', { path: 'src/main.ts' }],
    ['lsp_hover', { path: 'src/main.ts', line: 1, column: 1 }],
  ]);
  expect(results).toEqual(containing('has not finished checking', '{"applied":false}'));
  expect(user.read('src/main.ts')).toBe(before);
});

test.each([
  [{ command: 'no-such-program' }, 'no-such-program'],
  [{ command: 'sh', args: ['-c', 'echo bad flag >&2'] }, 'stopped. Its stderr ends: bad flag'],
  [{ command: 'sleep', args: ['60'], timeout: 200 }, 'no answer in 0.2 s'],
])('%j is started only by a call, which says why it fails', async (server, cause) => {
  const user = project({ ...server, file_extensions: ['.ts'] });
  expect((await inTurns(user, [])).stderr).not.toContain(cause);
  const result = await inTurns(user, [['lsp_symbols', { path: 'src/main.ts' }]]);
  expect(result).toMatchObject({ exitCode: 0, results: containing(cause), stderr: expect.stringContaining(cause) });
});

test("an untrusted project's server gives no tools, and a task that names them is refused", async () => {
  const user = userWith({});
  user.write('.errand/settings.json', { lsp: { servers: { ts: TYPESCRIPT } } });
  expect((await inTurns(user, [])).server.offeredTools()).not.toContain('lsp_hover');
  expect(await inTurns(user, [], ['--tools', 'lsp'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/"lsp".*\/trust/),
  });
  await user.ok(['trust', '--yes']);
  expect((await inTurns(user, [])).server.offeredTools()).toContain('lsp_hover');
});
