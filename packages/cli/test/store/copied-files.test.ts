import { join } from 'node:path';
import { expect, test } from 'vitest';
import { newUser } from '../harness/user.ts';

test("a subagent that was copied by hand has its file's name, when it is imported or edited", async () => {
  const user = newUser();
  const copy = { name: 'original', systemPrompt: 'Be brief.' };
  user.write('dotfiles/subagents/theirs.json', copy);
  const path = user.write(join(user.store, 'subagents/mine.json'), copy);
  user.write('edited.json', { ...copy, systemPrompt: 'Be long.' });
  const script = '/subagent edit mine --from edited.json\n/subagent import dotfiles/subagents --json';
  const { stdout } = await user.ok(['--script', '-'], { input: script, env: { EDITOR: 'true' } });
  expect(JSON.parse(user.read(path))).toMatchObject({ name: 'mine', systemPrompt: 'Be long.' });
  expect(JSON.parse(stdout)).toMatchObject([{ name: 'theirs', status: 'imported' }]);
});

test("/doctor names a project's settings.yaml that was copied among the user's files, where it has no effect", async () => {
  const user = newUser();
  user.write(join(user.store, 'settings.yaml'), 'excludeTools: [bash]\n');
  const { exitCode, stdout } = await user.run(['doctor']);
  expect([exitCode, stdout]).toEqual([2, expect.stringMatching(/problem +settings +settings.yaml in .* is not read/)]);
});
