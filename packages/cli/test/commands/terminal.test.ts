import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { calls, chatServer, silence } from '../harness/chat-server.ts';
import { hasTerminal, onTerminal } from '../harness/terminal.ts';
import { newUser } from '../harness/user.ts';

const [UP, CTRL_C, CTRL_D] = ['\x1b[A', '\x03', '\x04'];
// biome-ignore lint/suspicious/noControlCharactersInRegex: it looks for escape sequences
const COLOUR = /\x1b\[\d+m/;

describe.skipIf(!hasTerminal)('on a terminal', () => {
  test('the prompt completes names, survives errors, and keeps history without keys', async () => {
    const user = newUser();
    user.agentOn('http://127.0.0.1:1/v1');
    const first = onTerminal(user, []);
    await first.answer('errand> ', '/nonsense\r');
    await first.sees('Unknown command');
    await first.answer('errand> ', '/subagent show ag\t');
    await first.answer('ent ', '\r');
    await first.sees('Be brief.');
    await first.answer('errand> ', '/key sk-typed-by-mistake\r');
    await first.sees('leave it out');
    await first.answer('errand> ', 'errand key sk-typed-by-mistake\r');
    await first.answer('errand> ', '/auth openai login work sk-typed-by-mistake\r');
    await first.sees('pipe it in, or be asked');
    await first.answer('errand> ', CTRL_D);
    expect(await first.exitCode()).toBe(0);
    expect(user.read(join(user.store, 'history'))).toBe('/subagent show agent \n/nonsense');

    const second = onTerminal(user, []);
    await second.answer('errand> ', `${UP}\r`);
    await second.sees('Be brief.');
    await second.answer('errand> ', '/quit\r');
    expect(await second.exitCode()).toBe(0);
  });

  test("the prompt takes a line with the program's name, and keeps standard input to itself", async () => {
    const user = newUser();
    user.agentOn('http://127.0.0.1:1/v1');
    const terminal = onTerminal(user, []);
    await terminal.answer('errand> ', 'errand task agent go --input -\r');
    await terminal.sees('the prompt already has');
    await terminal.answer('errand> ', '/quit\r');
    expect(await terminal.exitCode()).toBe(0);
  });

  test('an interrupt that the editor handles loses no edit', async () => {
    const user = newUser();
    user.agentOn('http://127.0.0.1:1/v1');
    const script = `trap 'sed -i s/brief/bold/ "$1"; exit 0' INT\necho editing\nwhile :; do sleep 0.05; done`;
    const terminal = onTerminal(user, ['subagent', 'edit', 'agent'], { EDITOR: `sh ${user.write('editor', script)}` });
    await terminal.answer('editing', CTRL_C);
    expect(await terminal.exitCode()).toBe(0);
    expect((await user.json(['subagent', 'show', 'agent'])).systemPrompt).toBe('Be bold.');
  });

  test('pasted lines all run, a quote may span lines, and Ctrl-C stops only the task', async () => {
    const user = newUser();
    const server = await chatServer(silence);
    const terminal = onTerminal(user, []);
    await terminal.answer('errand> ', `/provider llama.cpp\r/model m\r/baseurl ${server.url}\r/profile save model p\r`);
    await terminal.sees('Saved the profile');
    await terminal.answer('errand> ', '/subagent save a p manual "one\r');
    await terminal.answer('...> ', 'two"\r');
    await terminal.sees('Saved the subagent');
    await terminal.answer('errand> ', '/task a go\r');
    await terminal.answer('waiting for m', CTRL_C);
    await terminal.sees('Stopped by SIGINT');
    await terminal.answer('errand> ', '/quit\r');
    expect(await terminal.exitCode()).toBe(0);
    expect((await user.json(['subagent', 'show', 'a'])).systemPrompt).toBe('one\ntwo');
    expect(await user.json(['set'])).toEqual({});
  });

  test('missing arguments are asked for', async () => {
    const user = newUser();
    user.profile('work', 'http://127.0.0.1:1/v1');
    const terminal = onTerminal(user, ['subagent', 'create']);
    await terminal.answer('A name for the subagent', 'scout\r');
    await terminal.answer('The profile that it runs on', '\r');
    await terminal.answer('Whether you write the prompt', '\r');
    await terminal.answer('Its system prompt', 'Look around.\r');
    expect(await terminal.exitCode()).toBe(0);
    expect(await user.json(['subagent', 'show', 'scout'])).toMatchObject({
      profile: 'work',
      systemPrompt: 'Look around.',
    });
  });

  test.each([
    ['n\r', 2, 1],
    [CTRL_C, 130, 1],
    ['y\r', 0, 0],
  ])('answering %j to a delete is exit %i', async (keys, exitCode, left) => {
    const user = newUser();
    user.agentOn('http://127.0.0.1:1/v1');
    const terminal = onTerminal(user, ['subagent', 'delete', 'agent']);
    await terminal.answer('Delete the subagent', keys);
    expect(await terminal.exitCode()).toBe(exitCode);
    expect(await user.json(['subagent', 'list'])).toHaveLength(left);
  });

  test('a key is typed unseen', async () => {
    const user = newUser();
    const terminal = onTerminal(user, ['key', 'save', 'work']);
    await terminal.answer('Key', 'sk-typed-unseen\r');
    expect(await terminal.exitCode()).toBe(0);
    expect(terminal.raw()).not.toContain('sk-typed');
    expect(user.read(join(user.store, 'credentials/work.json'))).toContain('sk-typed-unseen');
  });

  test.each([
    [{}, true],
    [{ NO_COLOR: '1' }, false],
  ])('progress is live with %j', async (env, coloured) => {
    const user = newUser();
    const waiting = [];
    const server = await chatServer(calls(['ls', {}]), () => new Promise((resolve) => waiting.push(resolve)));
    user.agentOn(server.url);
    const terminal = onTerminal(user, ['task', 'agent', 'go'], env);
    await terminal.sees('turn 1: ls');
    await terminal.sees('turn 2  15 tokens');
    await expect.poll(() => waiting).toHaveLength(1);
    waiting[0]({ reply: 'Done \x1b]0;title\x07' });
    expect(await terminal.exitCode()).toBe(0);
    expect(COLOUR.test(terminal.raw())).toBe(coloured);
    expect(terminal.raw()).toContain('Done \\u001b]0;title\\u0007');
  });
});
