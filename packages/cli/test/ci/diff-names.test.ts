import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { newUser, REPOSITORY } from '../harness/user.ts';

test("a pull request's diff names a file with an accent as an agent's tools take it", () => {
  const { project, env, write } = newUser();
  const run = (program, ...args) => execFileSync(program, args, { cwd: project, env, encoding: 'utf8', stdio: 'pipe' });
  run('git', 'init');
  for (const text of ['old\n', 'new\n']) {
    write('straße.js', text);
    run('git', 'add', '--all');
    run('git', '-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '-m', 'Write');
  }
  const diff = run(process.execPath, join(REPOSITORY, 'scripts/action/diff.mjs'), 'HEAD^', 'HEAD^', 'HEAD');
  expect(diff).toContain('+++ b/straße.js\n');
});
