import { expect, test } from 'vitest';
import { chatServer } from '../harness/chat-server.ts';
import { newUser } from '../harness/user.ts';

/** Reads 4 KB in each of ten turns from a server that reports `usageFor(tokens sent)`, and gives the warnings. */
async function warnings(usageFor) {
  const user = newUser();
  const replies = Array.from({ length: 11 }, (_, turn) => (_response, { raw }) => ({
    reply: {
      ...(turn < 10 ? { calls: [['read', { path: `${turn}.txt` }]] } : { text: 'Done.' }),
      usage: { completion_tokens: 5, ...usageFor(Math.ceil(raw.length / 4)) },
    },
  }));
  for (let turn = 0; turn < 10; turn++) user.write(`${turn}.txt`, 'Some words in a line.\n'.repeat(180));
  user.agentOn((await chatServer(...replies)).url);
  const { exitCode, stderr } = await user.task(['--tools', 'read']);
  expect(exitCode).toBe(0);
  return stderr.split('\n').filter((line) => line.includes('dropping part'));
}

test.each([
  ['stops growing', (sent) => ({ prompt_tokens: Math.min(sent, 4096) })],
  ['is far below what was sent', (sent) => ({ prompt_tokens: Math.ceil(sent / 6) })],
])('a count that %s is reported once, with the fix', async (_, usageFor) => {
  expect(await warnings(usageFor)).toEqual([expect.stringContaining('OLLAMA_CONTEXT_LENGTH')]);
});

test.each([
  ['a tighter tokeniser', (sent) => ({ prompt_tokens: Math.ceil(sent * 0.6) })],
  ['cached tokens', (sent) => ({ prompt_tokens: sent, prompt_tokens_details: { cached_tokens: sent - 50 } })],
  [
    'cached tokens outside the total',
    (sent) => ({
      prompt_tokens: Math.min(sent, 600),
      prompt_tokens_details: { cached_tokens: Math.max(0, sent - 600) },
    }),
  ],
  ['a placeholder', () => ({ prompt_tokens: 10 })],
])('there is no alarm for %s', async (_, usageFor) => {
  expect(await warnings(usageFor)).toEqual([]);
});
