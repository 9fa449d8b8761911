import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { byTask, calls, chatServer } from '../harness/chat-server.ts';
import { newUser } from '../harness/user.ts';
import { newHost } from './host.ts';

const CLOCK = join(import.meta.dirname, '../harness/five-minutes-pass.mjs');

test("16 requests of an agent's children are parked, the next is denied at once, and the rest after five minutes", async () => {
  const children = Array.from({ length: 17 }, (_, at) => [
    'task',
    { subagent_name: 'agent', goal_prompt: `${at}.txt` },
  ]);
  const denials = [];
  const model = await chatServer(
    byTask((task, messages) => {
      if (messages.length === 2)
        return task === 'Lead.' ? calls(...children) : calls(['write', { path: task, content: 'x' }]);
      if (task !== 'Lead.') denials.push(messages.at(-1).content);
      return 'Done.';
    }),
  );
  const user = newUser();
  user.agentOn(model.url, { 'stream-first-response-timeout-ms': 200_000, 'stream-idle-timeout-ms': 200_000 });
  user.subagent('lead', 'p', { subagents: ['agent'] });
  user.write(join(user.store, 'settings.json'), { maxParallel: 20, maxChildren: 20 });
  user.env.NODE_OPTIONS = `--import ${JSON.stringify(CLOCK)}`;
  const host = await newHost(user, ['--permissions', 'ask']);
  const agent_id = await host.launch({ subagent: 'lead', prompt: 'Lead.' });

  await expect.poll(() => denials, { timeout: 20_000 }).toEqual([expect.stringContaining('16 requests are already')]);
  const [{ pending_permissions }] = (await host.call('wait')).permission_requested;
  expect(pending_permissions).toHaveLength(16);

  process.kill(host.transport.pid, 'SIGUSR2');
  expect(await host.next()).toMatchObject({ id: agent_id, status: 'finished' });
  expect(denials.slice(1)).toEqual(Array(16).fill(expect.stringContaining('nobody answered within five minutes')));
  expect(await host.refusal('respond_permission', { agent_id, decision: 'allow' })).toContain('no permission');
  expect(readdirSync(user.project)).toEqual([]);
});
