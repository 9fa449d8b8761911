import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { calls, chatServer } from '../harness/chat-server.ts';
import { newUser } from '../harness/user.ts';

async function ready(...replies) {
  const user = newUser();
  const server = await chatServer(...replies, 'ok');
  user.agentOn(server.url);
  return { user, server, sent: (index) => server.requests.at(-1).body.messages[index].content };
}

describe('inputs', () => {
  test('files and stdin are attached after the goal', async () => {
    const { user, sent } = await ready();
    user.write('a.diff', '\ufeff+one\n');
    const { stderr } = await user.task(['--input', 'a.diff', '--input', '-'], { input: 'piped' });
    expect(sent(1)).toBe(
      'Do the job.\n\n<input name="a.diff">\n+one\n</input>\n\n<input name="stdin">\npiped\n</input>',
    );
    expect(stderr).not.toContain('not being read');
  });

  test('an open pipe on stdin is mentioned, and not waited for', async () => {
    const { user } = await ready();
    expect(await user.task([], { stdin: 'pipe' })).toMatchObject({
      exitCode: 0,
      stderr: expect.stringContaining('--input -'),
    });
  });

  test.each([
    [['--input', '-'], { input: '\n' }, 'is empty'],
    [['--input', ''], {}, 'is empty'],
    [['--input', 'empty'], {}, 'is empty'],
    [['--input', 'none'], {}, 'no such file'],
    [['--input', '.'], {}, 'is a folder'],
    [['--input', 'binary'], {}, 'neither text nor'],
    [['--input', '/dev/zero'], {}, 'larger than the limit'],
    [['--input', '-', '--timeout', '0.2'], { stdin: 'pipe' }, 'did not end within'],
  ])('%j is exit 2 before any request', async (args, options, cause) => {
    const { user, server } = await ready();
    user.write('empty', '');
    user.write('binary', Buffer.of(1, 0, 2));
    expect(await user.run(['task', 'agent', 'go', ...args], options)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(cause),
    });
    expect(server.requests).toEqual([]);
  });
});

describe('AGENTS.md', () => {
  test('reaches the prompt, from the git root down to the working directory', async () => {
    const { user, sent } = await ready();
    user.write('../AGENTS.md', 'Outside.');
    user.write('.git/HEAD', '');
    user.write('AGENTS.md', '\ufeffAt the root.\r\nLine two.');
    user.write('app/agents.md', 'In the app.');
    expect((await user.task(['--cwd', 'app'])).step.cwd).toBe(join(user.project, 'app'));
    expect(sent(0)).toMatch(/^Be brief\.[\s\S]*\nAt the root\.\nLine two\.[\s\S]*In the app\.$/);
    expect(sent(0)).not.toContain('Outside.');
  });

  test.each(['.env', '../home/notes.md'])('is left out when it is a link to %s', async (target) => {
    const { user, sent } = await ready();
    user.write(target, 'private');
    symlinkSync(target, join(user.project, 'AGENTS.md'));
    expect((await user.task()).stderr).toContain('Left AGENTS.md out');
    expect(sent(0)).not.toContain('private');
  });
});

describe('tool lists', () => {
  test("intersect, in either tool's names, and hold when a withheld tool is called", async () => {
    const { user, server } = await ready(calls(['write', { path: 'a', content: 'x' }]));
    user.subagent('agent', 'p', {
      tools: ['read_file', 'list_directory', 'GlobTool', 'grep', 'write_file', 'replace', 'save_memory'],
    });
    user.profile('p', server.url, { 'tools.disabled': ['WriteFileTool'] });
    user.write(join(user.store, 'settings.json'), {
      coreTools: ['ReadFileTool', 'LSTool', 'glob', 'write', 'edit', 'move'],
      excludeTools: ['EditTool'],
    });
    const { step, stderr } = await user.task(['--tools', 'read,ls,grep,write,edit,move']);
    expect(server.offeredTools()).toEqual(['read', 'ls', 'give_up']);
    expect(step).toMatchObject({ changedFiles: [], denials: [{ tool: 'write' }] });
    expect(stderr).toContain('no tool named save_memory');
    expect(stderr).toContain('write: it is withheld by profile "p"');
  });

  test('a list of nothing but unknown names grants nothing', async () => {
    const { user, server } = await ready();
    user.subagent('agent', 'p', { tools: ['teleport'] });
    await user.task();
    expect(server.offeredTools()).toEqual(['give_up']);
  });
});

test("--profile and --model replace the subagent's", async () => {
  const { user, server } = await ready();
  const other = await chatServer('ok');
  user.profile('other', other.url);
  expect((await user.task(['--profile', 'other', '--model', 'big'])).step).toMatchObject({
    profile: 'other',
    model: 'big',
  });
  expect([server.requests.length, other.requests[0].body.model]).toEqual([0, 'big']);
});
