import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { chatServer, httpError } from '../harness/chat-server.ts';
import { newUser } from '../harness/user.ts';

const URL = 'http://127.0.0.1:1/v1';

test('there are none by default', async () => {
  expect(await newUser().json(['subagent', 'list'])).toEqual([]);
});

describe('manual mode', () => {
  test.each([
    '007',
    'true',
    '1e3',
    '-1',
    'help',
    '- one\n- two',
    '${HOME} $& \\n',
    '"quoted"',
    '  padded \n',
    '--strict mode on',
    'é😀',
  ])('%j is stored and sent byte for byte', async (text) => {
    const user = newUser();
    const server = await chatServer('ok');
    user.profile('p', server.url);
    await user.ok(['subagent', 'save', 'agent', 'p', 'manual', '--json', text]);
    expect(JSON.parse(user.read(join(user.store, 'subagents/agent.json'))).systemPrompt).toBe(text);
    await user.ok(['task', 'agent', text]);
    const [system, goal] = server.requests[0].body.messages;
    expect(system.content.slice(0, text.length + 2)).toBe(`${text}\n\n`);
    expect(goal.content).toBe(text);
  });

  test('text comes from a file, from stdin, or after --', async () => {
    const user = newUser();
    user.profile('p', URL);
    user.write('prompt.md', '\ufeffone\r\ntwo\r\n');
    await user.ok(['subagent', 'create', 'a', 'p', 'manual', '--file', 'prompt.md']);
    await user.ok(['subagent', 'save', 'b', 'p', 'manual', '--file', '-'], { input: 'piped\n' });
    await user.ok(['subagent', 'save', 'c', 'p', 'manual', '--', '--help']);
    const prompts = ['a', 'b', 'c'].map(
      (name) => JSON.parse(user.read(join(user.store, `subagents/${name}.json`))).systemPrompt,
    );
    expect(prompts).toEqual(['one\r\ntwo\r\n', 'piped\n', '--help']);
  });

  test('saving over a name keeps when it was created, and asks before widening', async () => {
    const user = newUser();
    user.profile('p', URL);
    user.subagent('agent', 'p', { createdAt: '2026-01-01T00:00:00.000Z', tools: ['read'] });
    expect(await user.run(['subagent', 'save', 'agent', 'p', 'manual', 'New.'])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('--yes'),
    });
    await user.ok(['subagent', 'save', 'agent', 'p', 'manual', 'New.', '--tools', 'read']);
    expect((await user.ok(['subagent', 'show', 'agent'])).stdout).toMatch(
      /createdAt +2026-01-01[\s\S]*updatedAt +20[\s\S]*\n\nNew\.\n$/,
    );
  });

  test.each([
    [['../x', 'p', 'manual', 'text'], 'is a path'],
    [['a b', 'p', 'manual', 'text'], "can't name a subagent"],
    [['nul', 'p', 'manual', 'text'], 'Windows'],
    [['a', 'pp', 'manual', 'text'], 'Did you mean "p"?'],
    [['a', 'p', 'manaul', 'text'], 'manual or auto'],
    [['a', 'p', 'manual', ' '], 'prompt is empty'],
    [['a', 'p', 'manual', '--file', 'none.md'], 'no such file'],
  ])('%j saves nothing', async (args, cause) => {
    const user = newUser();
    user.profile('p', URL);
    expect(await user.run(['subagent', 'save', ...args])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(cause),
    });
    expect(readdirSync(user.store)).toEqual(['profiles']);
  });
});

describe('auto mode', () => {
  test("the bound profile's model writes the prompt, and can write it again", async () => {
    const user = newUser();
    const server = await chatServer('You are first.\n', 'You are second.');
    user.profile('p', server.url);
    await user.ok(['subagent', 'save', 'docs', 'p', 'auto', 'Writes docs.', '--tools', 'read']);
    expect(await user.json(['subagent', 'show', 'docs'])).toMatchObject({
      mode: 'auto',
      systemPrompt: 'You are first.',
      description: 'Writes docs.',
    });
    await user.ok(['subagent', 'save', 'docs', 'p', 'auto']);
    expect(await user.json(['subagent', 'show', 'docs'])).toMatchObject({
      systemPrompt: 'You are second.',
      tools: ['read'],
    });
    expect(server.requests.map(({ body }) => [body.messages.at(-1).content, body.tools])).toEqual(
      Array(2).fill(['Writes docs.', undefined]),
    );
  });

  test.each([
    ['an error', httpError(401), 4],
    ['an empty reply', ' ', 1],
    ['a cut reply', { text: 'You are', finish: 'length' }, 3],
  ])('after %s nothing is saved, and manual mode is suggested', async (_name, reply, exitCode) => {
    const user = newUser();
    user.profile('p', (await chatServer(reply)).url);
    expect(await user.run(['subagent', 'save', 'docs', 'p', 'auto', 'x'])).toMatchObject({
      exitCode,
      stderr: expect.stringContaining('manual mode'),
    });
    expect(await user.json(['subagent', 'list'])).toEqual([]);
  });
});

describe('edit', () => {
  /** An editor that replaces one text by another, run from a path with a space and given arguments. */
  function editor(user, from, to, then = '') {
    const program = user.write(
      'my editor.cjs',
      `const fs = require('node:fs'); const file = process.argv.at(-1);
       fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace(${JSON.stringify(from)}, ${JSON.stringify(to)})); ${then}`,
    );
    return { env: { EDITOR: 'false', VISUAL: `"${process.execPath}" "${program}" --wait` } };
  }

  test('saves a valid change to a subagent or a profile', async () => {
    const user = newUser();
    user.agentOn(URL);
    await user.ok(['subagent', 'edit', 'agent'], editor(user, 'brief', 'thorough'));
    await user.ok(['profile', 'edit', 'p'], editor(user, '"m"', '"n"'));
    expect(await user.json(['subagent', 'show', 'agent'])).toMatchObject({
      systemPrompt: 'Be thorough.',
      updatedAt: expect.any(String),
    });
    expect((await user.json(['profile', 'show', 'p'])).model).toBe('n');
    expect(readdirSync(join(user.store, 'drafts'))).toEqual([]);
  });

  test.each([
    ['brief."', 'mine.",', '', 'line 5: not valid JSON'],
    ['"Be brief."', '["mine"]', '', 'line 4: "systemPrompt" must be of type string'],
    ['"p"', '"mine"', '', 'Unknown profile "mine"'],
    ['"agent"', '"mine"', '', '"name" must stay'],
    ['brief', 'mine', 'process.exit(3)', 'exit code 3'],
  ])('replacing %j by %j changes nothing and keeps the text', async (from, to, then, cause) => {
    const user = newUser();
    user.agentOn(URL);
    const file = join(user.store, 'subagents/agent.json');
    const before = user.read(file);
    const { exitCode, stderr } = await user.run(['subagent', 'edit', 'agent'], editor(user, from, to, then));
    expect(exitCode).toBe(2);
    expect(stderr).toContain(cause);
    expect(user.read(file)).toBe(before);
    const draft = /--from "(.*)"/.exec(stderr)[1];
    expect(user.read(draft)).toContain('mine');
    await user.ok(['subagent', 'edit', 'agent', '--from', draft], editor(user, to, from));
  });

  test("doesn't overwrite a change made meanwhile", async () => {
    const user = newUser();
    user.agentOn(URL);
    const file = join(user.store, 'subagents/agent.json');
    const meanwhile = `fs.writeFileSync(${JSON.stringify(file)}, '{"systemPrompt":"theirs"}')`;
    expect((await user.run(['subagent', 'edit', 'agent'], editor(user, 'brief', 'mine', meanwhile))).stderr).toContain(
      'changed while you were editing',
    );
    expect(user.read(file)).toContain('theirs');
  });

  test('with no editor and no terminal, says so', async () => {
    const user = newUser();
    user.agentOn(URL);
    expect(await user.run(['subagent', 'edit', 'agent'])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('EDITOR'),
    });
  });
});

test('a draft that the editor removed is not said to be kept', async () => {
  const user = newUser();
  user.agentOn('http://127.0.0.1:1/v1');
  const { exitCode, stderr } = await user.run(['subagent', 'edit', 'agent'], { env: { EDITOR: 'rm' } });
  expect({ exitCode, stderr }).toEqual({ exitCode: 2, stderr: expect.not.stringContaining('is kept') });
});
