import { expect, test } from 'vitest';
import { calls, held } from '../harness/chat-server.ts';
import { delegate, team } from './team.ts';

test('a child that is waiting for its turn gets a message once', async () => {
  const lead = held();
  const { user, sent } = await team({
    agent: [[calls(delegate('scout', 'Look.', { async: true })), () => lead.reply], { subagents: ['scout'] }],
    scout: [['Seen.']],
  });
  const running = user.task(['--concurrency', '1']);
  await expect.poll(() => sent.agent, { timeout: 20_000 }).toHaveLength(2);
  await user.ok(['run', 'send', 'last', 'And the docs.', '--step', 'scout']);
  lead.release('Done.');
  expect((await running).exitCode).toBe(0);
  expect(JSON.stringify(sent.scout.at(-1).messages).match(/And the docs/g)).toHaveLength(1);
});
