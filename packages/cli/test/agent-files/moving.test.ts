import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { chatServer } from '../harness/chat-server.ts';
import { newUser } from '../harness/user.ts';

const URL = 'http://127.0.0.1:9/v1';
const outcomes = (results) => results.map(({ name, status }) => `${name} ${status}`);

test('colliding names all survive an import, and a second one adds nothing', async () => {
  const user = newUser();
  user.profile('p', URL);
  const own = user.subagent('c-expert', 'p');
  const before = user.read(own);
  user.write('in/a/x.md', '---\nname: C# Expert\n---\nSharp.');
  user.write('in/b/x.md', '---\nname: C++ Expert\n---\nPlus.');
  user.write('in/plugin.json', { name: 'collection' });
  const args = ['subagent', 'import', 'in', '--profile', 'p'];
  expect(outcomes(await user.json(args))).toEqual(['c-expert-2 imported', 'c-expert-3 imported']);
  expect(outcomes(await user.json(args))).toEqual(['c-expert-2 unchanged', 'c-expert-3 unchanged']);
  expect(user.read(own)).toBe(before);
});

test('an import that grants the network or delegation is shown and confirmed', async () => {
  const user = newUser();
  user.write('r.md', '---\ntools: WebFetch, Agent(a)\n---\nP');
  expect(await user.run(['subagent', 'import', 'r.md'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('grants fetch_url, delegation to a'),
  });
  expect(outcomes(await user.json(['subagent', 'import', 'r.md', '--yes']))).toEqual(['r imported']);
});

test.each([
  [
    'r.md',
    '---\ndescription: D\ntools: Read, Bash(git diff:*), Agent(a)\ndisallowedTools: Read(.env)\nmaxTurns: 3\n---\nP\n---\nQ',
    'claude',
  ],
  ['r.md', '---\ndescription: D\ndisallowedTools: Write\nisolation: worktree\n---\nP', 'errand'],
  ['r.toml', 'description = "D"\nsandbox_mode = "read-only"\ndeveloper_instructions = "P"', 'codex'],
  ['r.md', '---\ndescription: D\ntools: [read_file, mcp_git_*]\ntimeout_mins: 2\n---\nP', 'gemini'],
  ['r.md', '---\ndescription: D\npermission: {"*": deny, read: allow}\nsteps: 4\n---\nP', 'opencode'],
  ['r.md', '---\ndescription: D\npermission: {edit: deny, bash: {"git push *": deny}}\n---\nP', 'opencode'],
  ['r.md', '---\ndescription: D\npermission: {"*": deny, bash: {"git log *": allow}}\n---\nP', 'opencode'],
  ['r.agent.md', '---\ndescription: D\ntools: [findTestFiles, read, edit, search, git/log]\n---\nP', 'copilot'],
  ['r.md', '---\ndescription: D\ntools: read, find\n---\nP', 'gsd'],
])('import, export and import give the same subagent: %s %j', async (file, text, format) => {
  const user = newUser();
  user.profile('p', URL);
  user.write(file, text);
  const [, , again] = await user.jsonAll([
    ['subagent', 'import', file, '--profile', 'p', '--yes'],
    ['subagent', 'export', 'r', '--format', format, '--out', 'out/'],
    ['subagent', 'import', 'out', '--profile', 'p', '--yes'],
  ]);
  expect(outcomes(again)).toEqual(['r unchanged']);
});

test("an export carries its profile's tool lists, narrows or refuses, and replaces no file unasked", async () => {
  const user = newUser();
  user.profile('p', URL, { 'tools.disabled': ['grep'] });
  user.subagent('r', 'p', { tools: ['read', 'grep', 'bash(ls *)'] });
  const { stdout, stderr } = await user.ok(['subagent', 'export', 'r', '--format', 'gsd']);
  expect([stdout, stderr]).toEqual([
    expect.stringContaining('tools: read\n'),
    expect.stringContaining('leaves them out: bash(ls *)'),
  ]);
  expect((await user.run(['subagent', 'export', 'r', '--format', 'codex'])).exitCode).toBe(2);
  user.write('r.md', 'Mine.');
  expect([(await user.run(['subagent', 'export', 'r', '--out', 'r.md'])).exitCode, user.read('r.md')]).toEqual([
    2,
    'Mine.',
  ]);
});

test("an export doesn't follow a checkout's link out of the checkout", async () => {
  const user = newUser();
  user.subagent('r', 'p');
  symlinkSync(user.store, join(user.project, 'agents'));
  const { exitCode, stderr } = await user.run(['subagent', 'export', 'r', '--out', 'agents/']);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('is a link to')]);
  expect(existsSync(join(user.store, 'r.json'))).toBe(false);
});

test('check gives file and line, and fails on errors, or with --strict on warnings', async () => {
  const user = newUser();
  user.write('.claude/agents/a.md', '---\nname: a\ntools: Read, Teleport\n---\nP');
  expect((await user.ok(['subagent', 'check'])).stdout).toBe(
    '.claude/agents/a.md:3: warning: errand leaves out Teleport.\n',
  );
  expect((await user.run(['subagent', 'check', '--strict'])).exitCode).toBe(2);
  user.write('b.toml', 'name = "b"\nsandbox_mode = read-only');
  const { exitCode, stdout } = await user.run(['subagent', 'check', 'b.toml', '--json']);
  expect([exitCode, JSON.parse(stdout).findings]).toMatchObject([2, [{ file: 'b.toml', line: 2, severity: 'error' }]]);
});

test('an LLxprt Code configuration comes over beside what is there, with its keys in the key store', async () => {
  const user = newUser();
  const server = await chatServer('Done.');
  const folder = join(user.home, '.llxprt');
  const key = 'literal-key-0123456789';
  user.profile('work', URL);
  user.write(join(user.store, 'settings.json'), { excludeTools: ['move'] });
  const ephemeralSettings = { 'base-url': server.url, apiKey: key };
  user.write(join(folder, 'profiles/work.json'), {
    version: 1,
    provider: 'openai-compatible',
    model: 'm',
    ephemeralSettings,
  });
  user.write(join(folder, 'profiles/both.json'), {
    type: 'loadbalancer',
    policy: 'failover',
    profiles: ['work', 'work'],
  });
  user.write(join(folder, 'subagents/r.json'), { name: 'r', profile: 'both', systemPrompt: 'P' });
  user.write(
    join(folder, 'settings.json'),
    '{ // Mine.\n"coreTools": ["ReadFileTool", "GlobTool"], "excludeTools": ["glob"]}',
  );
  const first = outcomes(await user.json(['profile', 'import']));
  expect(first).toEqual([
    'coreTools imported',
    'excludeTools skipped',
    'llxprt-work imported',
    'work-2 imported',
    'both imported',
    'r imported',
  ]);
  expect(outcomes(await user.json(['profile', 'import', folder]))).toEqual(
    first.map((line) => line.replace('imported', 'unchanged')),
  );
  expect(user.read(join(user.store, 'profiles/work-2.json'))).not.toContain(key);
  await user.ok(['task', 'r', 'go']);
  expect([server.requests[0].headers.authorization, server.offeredTools().sort()]).toEqual([
    `Bearer ${key}`,
    ['give_up', 'read'],
  ]);
});
