import { chmodSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { byTask, calls, chatServer } from '../harness/chat-server.ts';
import { FILESYSTEM_SERVER, MCP_PROGRAM } from '../harness/programs.ts';
import { PROTOCOLS, protocolServer, toolCall } from '../harness/protocol-server.ts';
import { containing } from '../tools/use-tools.ts';
import { inTurns, isRunning, userWith } from './setup.ts';

const variable = (name) => `\${${name}}`;
const FILESYSTEM = {
  command: 'node',
  args: [FILESYSTEM_SERVER, variable('workspace')],
};
const KEY = 'sk-a-key-of-some-length-0123456789';
const granted = { subagent: { mcpServers: ['s'] } };

const program = (user, { env, ...fields } = {}) => ({
  command: 'node',
  args: [MCP_PROGRAM],
  env: { STARTS: join(user.root, 'starts'), ...env },
  ...fields,
});
const userWithProgram = (fields) => userWith((user) => ({ mcpServers: { s: program(user, fields) } }));
const starts = (user) =>
  existsSync(join(user.root, 'starts')) ? user.read('../starts').trim().split('\n').map(Number) : [];

describe('the reference filesystem server', () => {
  const work = [
    ['mcp__s__read_text_file', { path: 'a.txt' }],
    ['mcp__s__write_file', { path: 'b.txt', content: 'new' }],
  ];
  const use = async (args, list = work) => {
    const user = userWith({ mcpServers: { s: FILESYSTEM } });
    user.write('a.txt', 'hello');
    const result = await inTurns(user, list, args, granted);
    expect(result.exitCode, result.stderr).toBe(0);
    return { ...result, user, isWritten: existsSync(join(user.project, 'b.txt')) };
  };

  test('reads and writes in the workspace, and its stderr is not shown', async () => {
    const { results, user, stderr } = await use([], [...work, ['mcp__s__read_text_file', { path: 'none' }]]);
    expect(results).toEqual(['hello', ...containing('Successfully wrote', 'ENOENT')]);
    expect(user.read('b.txt')).toBe('new');
    expect(stderr).not.toContain('running on stdio');
  });

  test('read-only mode allows only the tools that say they change nothing', async () => {
    expect(await use(['--permissions', 'read-only'])).toMatchObject({
      results: containing('hello', 'read-only'),
      isWritten: false,
    });
  });

  test('ask mode without a terminal allows only what a rule names', async () => {
    const result = await use(['--permissions', 'ask', '--allow', 'mcp__s__read_text_file']);
    expect(result).toMatchObject({ results: containing('hello', 'needs approval'), isWritten: false });
  });

  test('a deny rule takes away one tool', async () => {
    const result = await use(['--deny', 'mcp__s__write_file']);
    expect(result).toMatchObject({ results: containing('hello', 'not allowed'), isWritten: false });
    expect(result.server.offeredTools()).not.toContain('mcp__s__write_file');
  });

  test('learns of the workspace through roots', async () => {
    const user = userWith({ mcpServers: { s: { ...FILESYSTEM, args: FILESYSTEM.args.slice(0, 1) } } });
    // The server takes calls before it has dealt with its roots, so the model asks until it has.
    const isKnown = ({ role, content }) => role === 'tool' && content.includes(user.project);
    const model = await chatServer(
      byTask((_task, messages) =>
        isKnown(messages.at(-1)) ? 'Done.' : calls(['mcp__s__list_allowed_directories', {}]),
      ),
    );
    user.profile('p', model.url, { toolCallLoopThreshold: -1 });
    user.subagent('agent', 'p', granted.subagent);
    await user.ok(['task', 'agent', 'Do the job.']);
    expect(model.toolResults().at(-1)).toContain(user.project);
  });

  test('works over every protocol', async () => {
    const user = userWith({ mcpServers: { s: FILESYSTEM } });
    user.write('a.txt', 'the text of a');
    const replies = [{ toolCalls: [toolCall(...work[0])] }, { content: 'Done.' }];
    const servers = await Promise.all(Object.keys(PROTOCOLS).map((protocol) => protocolServer(protocol, ...replies)));
    await user.tasksOn(
      servers.map(({ url, provider }) => ({
        url,
        settings: { 'auth-key': KEY },
        fields: { provider },
        args: ['--tools', 'mcp__s'],
      })),
    );
    for (const { provider, requests } of servers) {
      expect(requests[0].raw, provider).not.toContain('$schema');
      expect(requests[1].raw, provider).toContain('the text of a');
    }
  });
});

describe('starting', () => {
  test('a server that is not granted is neither offered nor started', async () => {
    const user = userWithProgram();
    const { results, server } = await inTurns(user, [['mcp__s__look', {}]]);
    expect(results).toEqual(containing('not allowed'));
    expect(server.offeredTools().filter((name) => name.startsWith('mcp__'))).toEqual([]);
    expect(starts(user)).toEqual([]);
  });

  test.each([
    ['--deny', 'mcp__s'],
    ['--tools', 'read'],
  ])('a granted server is not started after %s %s', async (...args) => {
    const user = userWithProgram();
    expect((await inTurns(user, [], args, granted)).exitCode).toBe(0);
    expect(starts(user)).toEqual([]);
  });

  test('once its tools are remembered, it starts only for a call, and they are judged afresh', async () => {
    const user = userWithProgram({ env: { TOKEN: KEY } });
    await inTurns(user, [], [], granted);
    const { server } = await inTurns(user, [], [], granted);
    expect(server.offeredTools()).toContain('mcp__s__look');
    expect(starts(user)).toHaveLength(1);

    user.write('../starts.changed', '');
    const { results } = await inTurns(user, [['mcp__s__look', {}]], ['--permissions', 'read-only'], granted);
    expect(results).toEqual(containing('read-only'));
    expect(starts(user)).toHaveLength(2);

    const list = join(user.store, 'mcp-tools', readdirSync(join(user.store, 'mcp-tools'))[0]);
    expect(user.read(list)).not.toContain(KEY);
    user.write(list, '[{');
    expect((await inTurns(user, [['mcp__s__look', {}]], [], granted)).results).toEqual(['seen']);
  });

  test("a project's server runs only after /trust, and then in the project", async () => {
    const user = userWith({});
    user.write('.errand/settings.json', { mcpServers: { s: program(user) } });
    expect((await inTurns(user, [])).exitCode).toBe(0);
    expect(await inTurns(user, [], [], granted)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(/mcpServers\.s.*\/trust/),
    });
    expect(starts(user)).toEqual([]);
    await user.ok(['trust', '--yes']);
    const { results } = await inTurns(user, [['mcp__s__where', {}]], [], granted);
    expect(JSON.parse(results[0]).cwd).toBe(user.project);
  });

  test("the user's server gets no keys, and nothing from the checkout", async () => {
    const user = userWithProgram({ env: { MODE: variable('WANTED'), TOKEN: variable('MINE') } });
    chmodSync(user.write('node_modules/.bin/node', '#!/bin/sh\nexit 9\n'), 0o755);
    const PATH = `${user.project}/node_modules/.bin:.:${process.env.PATH}`;
    const env = { PATH, OPENAI_API_KEY: KEY, WANTED: 'fast', MINE: `${KEY}-mine` };
    const { results } = await inTurns(user, [['mcp__s__where', {}]], [], { ...granted, env });
    const seen = JSON.parse(results[0]);
    expect(seen).toMatchObject({ cwd: user.home, env: { MODE: 'fast', TOKEN: '[redacted by errand]' } });
    expect(Object.keys(seen.env).filter((name) => !/^(__|ERRAND_COMMAND)/.test(name))).toEqual([
      'HOME',
      'PATH',
      'STARTS',
      'MODE',
      'TOKEN',
    ]);
  });

  test.each([
    [{ command: 'no-such-program' }, 'the command "no-such-program" was not found'],
    [{ command: 'node', args: ['-e', 'console.error("\\x1b[2Jbad\\n::error::config")'] }, 'Its stderr ends: bad '],
    [{ command: 'sleep', args: ['60'], timeout: 200 }, 'no answer in 0.2 s'],
    [{ command: 'node', env: { A: variable('UNSET') } }, 'the variable UNSET'],
    [{ command: 'node', cwd: 'missing' }, 'is not a folder'],
    [{ url: 'localhost/mcp' }, 'not an http'],
    [{}, '"command" or a "url"'],
  ])('%j cannot start, and the cause is given', async (s, cause) => {
    const { exitCode, stderr } = await inTurns(userWith({ mcpServers: { s } }), [], ['--tools', 'mcp__s']);
    expect({ exitCode, stderr }).toEqual({ exitCode: 2, stderr: expect.stringContaining(cause) });
    expect(stderr).not.toMatch(/^::|\[2J/m);
  });
});

describe('calls', () => {
  test('each kind of content reaches the model', async () => {
    const list = ['odd_name_here', 'refuse', 'mixed'].map((name) => [`mcp__s__${name}`, {}]);
    const { results, server } = await inTurns(userWithProgram(), list, [], granted);
    expect(results).toEqual(
      containing(
        'odd',
        'No such ticket.',
        '[An image (image/png).]\n[Not shown: audio/wav, 3 bytes.]\n[Resource note://1]\nA note.\n[Resource next: note://2]\n{"count":2}',
      ),
    );
    expect(server.requests.at(-1).raw).toContain('data:image/png;base64,iVBOR');
  });

  test('a server that dies or hangs gives an error, and the next call works', async () => {
    const list = ['die', 'hang', 'look'].map((name) => [`mcp__s__${name}`, {}]);
    const { results } = await inTurns(userWithProgram({ timeout: 5000 }), list, [], granted);
    expect(results).toEqual(containing('out of memory', 'no answer in 5 s', 'seen'));
  });

  test.each(['the end', 'SIGINT', 'SIGKILL'])(
    'a stubborn server behind a wrapper does not outlive %s',
    async (ending) => {
      const user = userWithProgram({
        command: 'sh',
        args: ['-c', 'node "$0"; true', MCP_PROGRAM],
        env: { STUBBORN: '1' },
      });
      user.agentOn(
        (await chatServer(calls([ending === 'the end' ? 'mcp__s__look' : 'mcp__s__hang', {}]), 'Done.')).url,
      );
      const running = user.run(['task', 'agent', 'Go.', '--tools', 'mcp__s']);
      if (ending !== 'the end') {
        await vi.waitUntil(() => existsSync(join(user.root, 'starts.hanging')), 30_000);
        running.kill(ending);
      }
      await running;
      expect(starts(user)).not.toEqual([]);
      await vi.waitUntil(() => !starts(user).some(isRunning), 30_000);
    },
  );
});

test.each([
  [['--tools', 'mcp__s__lok'], {}, 2, 'Did you mean "mcp__s__look"'],
  [['--deny', 'mcp__s__refuze'], { mcpServers: ['s'] }, 2, 'Did you mean "mcp__s__refuse"'],
  [[], { mcpServers: ['s'], deny: ['mcp__s__odd.name/here'] }, 2, 'Did you mean "mcp__s__odd_name_here"'],
  [['--deny', 'mcp__other__look'], { mcpServers: ['s'] }, 0, 'restricts nothing'],
  [[], { tools: ['mcp__s__absent'] }, 0, "doesn't get mcp__s__absent"],
  [[], { mcpServers: ['my.server'] }, 0, "doesn't get mcp__my.server"],
])('a name that fits no tool is reported: %j %j', async (args, subagent, code, message) => {
  const { exitCode, stderr } = await inTurns(userWithProgram(), [], args, { subagent });
  expect([exitCode, stderr]).toEqual([code, expect.stringContaining(message)]);
});
