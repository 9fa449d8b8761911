import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { byTask, chatServer, silence } from '../harness/chat-server.ts';
import { newUser } from '../harness/user.ts';

test('the row of a large batch agrees with its record, alive, killed and resumed', async () => {
  const user = newUser();
  let isHeld = true;
  const server = await chatServer(byTask((task) => (isHeld && task === '18' ? silence : `Did ${task}.`)));
  user.agentOn(server.url);
  user.write('items', Array.from({ length: 20 }, (_, at) => at + 1).join('\n'));
  async function expectRow(status) {
    const [{ steps: _steps, ...row }, rows] = await user.jsonAll([
      ['run', 'status', 'last'],
      ['run', 'list'],
    ]);
    expect([row.status, rows]).toEqual([status, [row]]);
  }
  const running = user.run(['task', 'agent', '{item}', '--each', 'items', '--concurrency', '1']);
  await vi.waitFor(() => expect(server.requests).toHaveLength(18), 20_000);
  await expectRow('running');
  user.write(join(user.store, 'settings.json'), { stalledAfterSeconds: 1 });
  await vi.waitFor(async () => expect(await user.json(['run', 'list'])).toMatchObject([{ stalled: true }]), {
    timeout: 20_000,
    interval: 1000,
  });
  running.kill('SIGKILL');
  await running;
  await expectRow('interrupted');
  isHeld = false;
  await user.ok(['run', 'resume', 'last']);
  await expectRow('succeeded');
});
