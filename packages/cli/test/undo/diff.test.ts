import { chmodSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { calls, chatServer } from '../harness/chat-server.ts';
import { newUser } from '../harness/user.ts';
import { useTools } from '../tools/use-tools.ts';
import { bash, edit, move, remove, treeOf, write } from './tree.ts';

const DIFF = ['run', 'diff', 'last'];
const numbered = (word) => Array.from({ length: 1500 }, (_, at) => `${word} ${at}`).join('\n');

test('git applies the diff of a run in a subfolder, and gets the tree that the run left', async () => {
  const user = newUser();
  const git = (args, input = '') => execa('git', args, { cwd: user.project, env: user.env, extendEnv: false, input });
  await git(['init']);
  const files = {
    'é "q".txt': '\ufeffone\r\ntwo\r\n',
    long: numbered('old'),
    empty: '',
    gone: 'x\n',
    'd/bin': '\0',
    f: 'f',
  };
  for (const [name, text] of Object.entries(files)) user.write(`sub/${name}`, text);
  chmodSync(user.write('sub/a b.sh', 'echo\n'), 0o755);
  symlinkSync('gone', join(user.project, 'sub/link'));
  mkdirSync(join(user.project, 'sub/folder'));
  const list = [
    edit('é "q".txt', 'two', '2'),
    write('long', numbered('new')),
    remove('empty'),
    remove('gone'),
    move('d', 'e'),
    move('a b.sh', 'c d.sh'),
    edit('c d.sh', 'echo', 'true'),
    remove('link'),
    write('link', 'a file'),
    remove('f'),
    write('f/new', ''),
  ];
  await useTools(user, list, ['--cwd', 'sub']);
  const after = treeOf(user.project);
  await user.ok(['run', 'undo', 'last']);
  const { stdout, stderr } = await user.ok(DIFF);
  expect(stderr).not.toContain('may have changed more');
  await git(['apply'], stdout);
  expect(treeOf(user.project)).toEqual(after);
});

test('the diff names binary files, hides keys, and says that commands ran', async () => {
  const user = newUser();
  const env = { SOME_API_KEY: 'k'.repeat(24) };
  user.write('binary', '\0');
  user.write('config', `key=${env.SOME_API_KEY}\nport=1\n`);
  await useTools(user, [remove('binary'), edit('config', 'port=1', 'port=2'), bash('true')], ['--no-sandbox'], { env });
  const { stdout, stderr } = await user.ok(DIFF, { env });
  expect(stdout).toContain('Binary or large file deleted: "binary"\n');
  expect(stdout).toContain(' key=[redacted by errand]\n-port=1\n+port=2\n');
  expect(stderr).toContain('shell commands, which may have changed more');
});

test('the diff of one step holds only its changes', async () => {
  const user = newUser();
  const server = await chatServer(
    calls(write('f', '1\n')),
    'Done.',
    calls(write('f', '2\n'), write('f', '3\n')),
    'Done.',
  );
  user.agentOn(server.url);
  await user.ok(['task', '--plan', '-'], {
    input: JSON.stringify({ agent: 'agent', chain: [{ task: 'a' }, { task: 'b' }] }),
  });
  const ends = await Promise.all(
    [['--step', '1'], ['--step', '2'], []].map(
      async (step) => (await user.ok([...DIFF, ...step])).stdout.split('@@\n')[1],
    ),
  );
  expect(ends).toEqual(['+1\n', '-1\n+3\n', '+3\n']);
});
