import { appendFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { calls, chatServer } from '../harness/chat-server.ts';
import { newUser } from '../harness/user.ts';

test("git's configuration is hidden from the moment that it gains a credential", async () => {
  const user = newUser();
  const config = user.write('.git/config', '[core]\n');
  const reply = calls(['read', { path: '.git/config' }]);
  const server = await chatServer(
    // A file that has only just changed is never remembered.
    () => sleep(60, { reply }),
    () => {
      appendFileSync(config, '[http]\nextraheader = hush\n');
      return { reply };
    },
    'Done.',
  );
  user.agentOn(server.url);
  await user.ok(['task', 'agent', 'Go.']);
  expect(server.toolResults()).toEqual(['[core]\n', expect.not.stringContaining('hush')]);
});
