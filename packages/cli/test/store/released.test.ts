import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { byTask, chatServer } from '../harness/chat-server.ts';
import { newUser } from '../harness/user.ts';

/** What that release wrote, by path. Never make it again: a new format gets a file of its own. */
const STORED = JSON.parse(readFileSync(join(import.meta.dirname, 'stored-by-0.1.0.json'), 'utf8'));

test('a store from 0.1.0 opens whole, and its runs resume and undo', async () => {
  const user = newUser();
  const server = await chatServer(byTask(() => 'Done.'));
  for (const [path, text] of Object.entries(STORED)) {
    const filled = text.replaceAll('{{root}}', user.root).replaceAll('{{url}}', server.url);
    chmodSync(user.write(join(user.root, path), filled), path.startsWith('store') ? 0o600 : 0o644);
  }

  const listed = await user.script('/profile list\n/subagent list\n/key list\n/auth status\n/run list');
  expect([listed.exitCode, listed.stderr]).toEqual([0, '']);
  for (const name of ['both', 'second', 'work', 'local', 'writer', 'team', 'spare', 'partial', 'succeeded'])
    expect(listed.stdout).toContain(name);
  expect((await user.ok(['run', 'log', '0mye8tve'])).stdout).toContain('Write it again.');

  expect(await user.json(['run', 'resume', '0mye8tv9', '--max-turns', '2'])).toMatchObject({ output: 'Done.' });
  await user.ok(['task', 'local', 'go', '--profile', 'second']);
  expect(server.requests.map(({ headers }) => headers.authorization)).toEqual([
    'Bearer sample-key-0123456789',
    'Bearer sample-bucket-0123456789',
  ]);
  expect(server.requests[0].body.messages[3]).toMatchObject({ role: 'tool', content: 'Wrote note.txt.' });

  await user.ok(['run', 'undo', '0mye8tv9']);
  expect(user.read('note.txt')).toBe('old\n');
});
