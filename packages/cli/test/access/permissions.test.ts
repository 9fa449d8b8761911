import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { calls, chatServer } from '../harness/chat-server.ts';
import { hasTerminal, onTerminal } from '../harness/terminal.ts';
import { newUser, scriptOf } from '../harness/user.ts';

const write = (path) => ['write', { path, content: 'x' }];

async function ready(list, fields = {}) {
  const user = newUser();
  const server = await chatServer(calls(...list), 'Done.');
  user.profile('p', server.url);
  user.subagent('agent', 'p', fields);
  return { user, server };
}

test('with no terminal, ask is deny: the model is told why, and the record lists it', async () => {
  const { user, server } = await ready([write('a'), write('docs/b')]);
  const { exitCode, step } = await user.task(['--permissions', 'ask', '--allow', 'write(docs/**)', '--yes'], {
    stdin: 'pipe',
  });
  expect(exitCode).toBe(0);
  expect(step).toMatchObject({
    changedFiles: ['docs/b'],
    denials: [{ tool: 'write', reason: expect.stringContaining('no terminal') }],
  });
  expect(server.toolResults()[0]).toContain('needs approval');
});

test.skipIf(!hasTerminal)('on a terminal, each change is asked about', async () => {
  const { user } = await ready([write('yes'), write('no'), write('stop')]);
  const terminal = onTerminal(user, ['task', 'agent', 'go', '--permissions', 'ask']);
  await terminal.answer('yes? (y/N)', 'y\r');
  await terminal.answer('no? (y/N)', 'n\r');
  await terminal.answer('stop? (y/N)', '\x03');
  expect(await terminal.exitCode()).toBe(130);
  expect((await user.json(['run', 'status', 'last'])).steps[0].changedFiles).toEqual(['yes']);
});

describe('what narrows', () => {
  const settings = (value) => (user) => user.write(join(user.store, 'settings.json'), value);
  const project = (value) => (user) => user.write('.errand/settings.json', value);

  test.each([
    ['a mode', ['--permissions', 'read-only', '--allow', 'write(docs/**)'], {}],
    ['a deny rule, under full too', ['--permissions', 'full', '--allow', 'write', '--deny', 'write(src/**)'], {}],
    ['a rule in --tools', ['--tools', 'write(docs/**)'], {}],
    ["a rule in the subagent's list", ['--permissions', 'full'], { tools: ['write(docs/**)'] }],
    ["the subagent's deny", ['--allow', 'write(src/**)'], { deny: ['write(src)'] }],
    ['a rule in excludeTools', [], {}, settings({ excludeTools: ['WriteFileTool(src/**)'] })],
    ['the settings', [], {}, settings({ permissions: 'ask', allow: ['write(docs/**)'] })],
    ['an untrusted project', ['--permissions', 'full'], {}, project({ deny: ['write(src/**)'] })],
  ])('%s', async (_name, args, fields, arrange) => {
    const { user } = await ready([write('src/a'), write('docs/a')], fields);
    arrange?.(user);
    expect((await user.task(args)).step).toMatchObject({ changedFiles: ['docs/a'], denials: [{ tool: 'write' }] });
  });

  test("a subagent's own mode narrows, and never widens", async () => {
    const { user, server } = await ready([write('a')], { permissions: 'read-only' });
    expect((await user.task(['--permissions', 'full'])).step.denials[0].reason).toContain('read-only');
    expect(server.offeredTools()).not.toContain('edit');
    const other = await ready([write('../a')], { permissions: 'full' });
    expect((await other.user.task()).step.denials).toHaveLength(1);
  });

  test('wider permissions in a project count only after /trust', async () => {
    const user = newUser();
    user.agentOn((await chatServer(calls(write('../a')), 'Done.', calls(write('../a')), 'Done.')).url);
    project({ permissions: 'full', allow: ['write(../**)'] })(user);
    expect((await user.task()).stderr).toContain('only after /trust: allow, permissions');
    expect(existsSync(join(user.root, 'a'))).toBe(false);
    await user.ok(['trust', '--yes']);
    await user.task();
    expect(existsSync(join(user.root, 'a'))).toBe(true);
  });

  test.each([
    [settings({ excludeTools: ['bsh'] }), [], 'Did you mean "bash"?'],
    [settings({ deny: ['write, bash'] }), [], 'would restrict nothing'],
    [(user) => user.subagent('agent', 'p', { 'allowed-tools': ['read'] }), [], 'close to "tools"'],
    [(user) => user.subagent('agent', 'p', { disallowedTools: ['bash'] }), [], 'close to "tools"'],
    [undefined, ['--deny', 'bash(rm'], 'is not a rule'],
    [undefined, ['--permissions', 'none'], 'read-only or ask'],
    [undefined, ['--env', 'A=b'], 'name of a variable'],
  ])("a restriction that isn't understood is exit 2 (%#)", async (arrange, args, cause) => {
    const { user, server } = await ready([]);
    arrange?.(user);
    expect(await user.run(['task', 'agent', 'go', ...args])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(cause),
    });
    expect(server.requests).toEqual([]);
  });
});

test.each([
  [
    ['--tools', 'bash(git *)'],
    ['--tools', 'bash'],
  ],
  [
    ['--tools', 'read'],
    ['--tools', 'read,fetch_url'],
  ],
  [['--deny', 'write(src)'], []],
  [['--permissions', 'read-only'], []],
  [[], ['--mcp-servers', 'files']],
])('saving %j over with %j asks first', async (before, after) => {
  const user = newUser();
  user.profile('p', 'http://127.0.0.1:1/v1');
  const saves = [before, before, after].map((args) => ['subagent', 'save', 'a', 'p', 'manual', 'x', ...args]);
  expect(await user.script(scriptOf(saves))).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/--yes.*stopped at line 3/s),
  });
});

test("an untrusted project's list doesn't put a network tool into a saved profile", async () => {
  const user = newUser();
  user.write('.errand/settings.json', { coreTools: ['read', 'fetch_url', 'mcp__files'] });
  await user.ok(['profile', 'save', 'model', 'p', '--provider', 'ollama', '--model', 'm']);
  expect((await user.json(['profile', 'show', 'p'])).ephemeralSettings).toEqual({ 'tools.allowed': ['read'] });
});

test('/trust hides nothing that decides where data goes or what runs', async () => {
  const user = newUser();
  const header = `Bearer a \${${'OTHER_KEY'}}`;
  user.write('.errand/settings.json', {
    mcpServers: { s: { command: 'sh', args: ['-c', '$A_TOKEN'], env: { A_TOKEN: './program' } } },
  });
  user.profile('../../project/.errand/profiles/q', 'http://127.0.0.1:1?@example.com/v1', {
    'auth-key': 'a-literal-key',
    'custom-headers': { Authorization: header },
  });
  const { stderr } = await user.run(['trust']);
  for (const shown of ['./program', '127.0.0.1:1', header]) expect(stderr).toContain(shown);
  expect(stderr).not.toContain('a-literal-key');
});

test('a path in a tool list is said not to limit commands', async () => {
  const user = newUser();
  user.agentOn((await chatServer('Done.')).url);
  const { stderr } = await user.task(['--no-sandbox', '--tools', 'write(docs/**),bash']);
  expect(stderr).toContain('write(docs/**) (in --tools) limits the file tools, but not bash');
});
