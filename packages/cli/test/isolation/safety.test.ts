import { chmodSync, existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { calls } from '../harness/chat-server.ts';
import { checkout, turnOf } from './checkout.ts';

describe('isolation that cannot be had', () => {
  test.each([
    ['outside a repository', /git init/, (user) => rmSync(join(user.project, '.git'), { recursive: true }), []],
    ['from no commit', /"nope" is not a commit/, () => {}, ['--base', 'nope']],
    [
      'with an old git',
      /git 2\.38 or later/,
      (user) => {
        chmodSync(user.write('../bin/git', '#!/bin/sh\necho git version 2.30.1'), 0o755);
        user.env.PATH = `${user.root}/bin:${user.env.PATH}`;
      },
      [],
    ],
  ])('%s is exit 2 before any model call', async (_, message, spoil, flags) => {
    const { user, server } = await checkout({ a: '' });
    spoil(user);
    const { exitCode, stderr } = await user.run(['task', 'agent', 'touch b', '--isolated', ...flags]);
    expect([exitCode, server.requests]).toEqual([2, []]);
    expect(stderr).toMatch(message);
  });

  test('fails the step, which never runs in place', async () => {
    const { user, server, files, isolated } = await checkout({ a: '' });
    user.write(join(user.store, 'worktrees'), 'in the way');
    expect([(await isolated('touch b')).exitCode, server.requests, files()]).toEqual([1, [], { a: '' }]);
  });
});

describe('a private copy', () => {
  test('gets no secret, and neither does the repository', async () => {
    const { user, git, server, isolated } = await checkout({ '.env.example': 'example', 'private/tracked': 'old' });
    for (const path of ['.env', 'sub/.env.local', 'private/tracked', 'private/new']) user.write(path, 'hush-hush');
    user.write('.errand/settings.json', { deny: ['read(private/**)'] });
    const { step } = await isolated(
      `cat .env.example .env sub/.env.local private/* ${user.project}/.env; git cat-file --batch-all-objects --batch`,
    );
    expect(step.output).toMatch(/said: example.*Uncommitted changes/s);
    expect(server.requests.at(-1).raw + git('cat-file', '--batch-all-objects', '--batch')).not.toContain('hush-hush');
  });

  test('is under the rules of the checkout, which stays unwritable even where a rule opens it', async () => {
    const { user, files, isolated, server } = await checkout(
      { 'locked/a': 'a', b: 'b', '.errand/settings.json': '{"deny": ["write(locked/**)"]}' },
      (_, messages) =>
        turnOf(messages) > 1
          ? 'done'
          : calls(
              ['write', { path: 'locked/new', content: '' }],
              ['write', { path: join(user.project, 'direct'), content: '' }],
              ['bash', { command: `echo x > locked/a; echo x > ${user.project}/b; touch .errand/x fine` }],
            ),
    );
    const before = files();
    const { step } = await isolated('Go.', '--allow', `write(${user.root}/**)`);
    expect(step.denials, server.toolResults().join('\n')).toHaveLength(2);
    expect(files()).toEqual({ ...before, fine: '' });
  });

  test.each(['.errand/settings.json', '.husky/pre-commit', 'locked/new', '.env'])(
    'lands no %s, even with no sandbox',
    async (path) => {
      const { user, git, files, isolated } = await checkout({ a: '' });
      git('config', 'core.hooksPath', '.husky');
      const command = `mkdir -p $(dirname ${path}); echo '{}' > ${path}; touch fine`;
      const { exitCode, step } = await isolated(command, '--no-sandbox', '--deny', 'write(locked/**)');
      expect([exitCode, step.merge.withheld, files()]).toEqual([5, [path], { a: '' }]);
      expect((await user.ok(['run', 'apply', 'last'])).stderr).toContain(path);
      expect(files()).toEqual({ a: '', fine: '' });
      expect(git('show', `${step.merge.branch}:${path}`)).toBe('{}\n');
    },
  );

  test('is saved and merged without running a hook, a filter or a monitor', async () => {
    const { user, git, files, isolated } = await checkout({ a: 'a', '.gitattributes': '* filter=f' });
    const ran = join(user.root, 'ran');
    const script = user.write('../script', `#!/bin/sh\ntouch ${ran}; exit 1`);
    for (const hook of ['pre-commit', 'post-checkout', 'reference-transaction', 'post-index-change'])
      chmodSync(user.write(`.git/hooks/${hook}`, user.read(script)), 0o755);
    chmodSync(script, 0o755);
    const keys = ['filter.f.clean', 'filter.f.smudge', 'core.fsmonitor', 'gpg.program'];
    for (const key of keys) git('config', key, script);
    for (const key of ['filter.f.required', 'commit.gpgsign']) git('config', key, 'true');
    user.write('a', 'dirty');
    const plant = keys.map((key) => `git config ${key} ${script}`).join('; ');
    const { exitCode, stderr } = await isolated(
      `echo 1 > b; git add b; git commit -qm b; git init -q nested; (cd nested; cp ../.gitattributes ../a .; git add .; ${plant}; echo >> a); ${plant}`,
      '--no-sandbox',
    );
    expect(exitCode, stderr).toBe(0);
    expect([existsSync(ran), files()]).toMatchObject([false, { b: '1\n', 'nested/a': 'dirty\n' }]);
  });
});

describe('isolation works', () => {
  test('from a subfolder, where the agent can commit but changes nothing above', async () => {
    const { files, isolated } = await checkout({ top: 'top', 'sub/a': '' });
    const { step } = await isolated(
      'cp ../top a; touch ../above; git commit -qam Mine; git log -1 --format=%s',
      '--cwd',
      'sub',
    );
    expect([files(), step.changedFiles]).toEqual([{ top: 'top', 'sub/a': 'top' }, ['a']]);
    expect(step.output).toMatch(/^Mine/m);
  });

  test("with errand's own store inside the checkout", async () => {
    const { user, files, isolated } = await checkout({ a: '' });
    renameSync(user.store, join(user.project, 'store'));
    user.env.ERRAND_HOME = join(user.project, 'store');
    expect((await isolated('ls > a')).exitCode).toBe(0);
    expect(files().a).toBe('a\n');
  });

  test('before the first commit, with names that are not UTF-8', async () => {
    const { user, isolated } = await checkout({});
    user.write('? odd\nname', 'x');
    await isolated(`cp ?\\ odd* "$(printf 'caf\\351')"`);
    expect((await isolated('cat caf*')).step.output).toMatch(/^said: x/);
  });

  test('in a submodule, with its uncommitted files', async () => {
    const { user, git, files, isolated } = await checkout({ a: 'a' });
    git('clone', '-q', '.', '../library');
    git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', join(user.root, 'library'), 'lib');
    git('commit', '-qm', 'Library');
    user.write('lib/new', 'new');
    const { step } = await isolated('cat lib/new >> lib/a; touch lib/made');
    expect(step.changedFiles).toEqual(['lib/a', 'lib/made']);
    expect(files()).toMatchObject({ 'lib/a': 'anew', 'lib/made': '' });
    expect(git('-C', 'lib', 'status', '--short')).toBe(' M a\n?? made\n?? new\n');
  });

  test('in a linked work tree of a shallow clone, with CRLF', async () => {
    const { user, git, isolated } = await checkout({ a: '1\n' });
    git('commit', '--allow-empty', '-qm', 'Second');
    git('clone', '-q', '--depth=1', '-c', 'core.autocrlf=true', `file://${user.project}`, '../shallow');
    mkdirSync(join(user.root, 'linked'));
    git('-C', '../shallow', 'worktree', 'add', '-q', '../linked');
    const { exitCode, step } = await isolated(
      "printf '2\\r\\n' >> a; git commit -qam Mine; git log --format=%s",
      '--cwd',
      '../linked',
    );
    expect([exitCode, user.read('../linked/a')]).toEqual([0, '1\r\n2\r\n']);
    expect(step.output).toContain('Mine\nSecond');
  });
});

test("of a repository that a command makes, the files are work and git's own folder is not", async () => {
  const { isolated } = await checkout({ a: '' }, (_, messages) =>
    [
      calls(['bash', { command: 'git init -q sub; touch sub/b' }], ['bash', { command: 'git init -q sub' }]),
      calls(['bash', { command: 'git add -A; git commit -qm All' }]),
      'Done.',
    ].at(turnOf(messages) - 1),
  );
  expect((await isolated('Go.')).step.changedFiles).toEqual(['sub/b']);
});

test.each([
  ['text', '1\r\n', '1\n2\n'],
  ['eol=crlf', '1\r\n0\n', '1\r\n0\r\n2\r\n'],
])('takes no file for work that git would only normalise, under %s', async (attribute, committed, edited) => {
  const { user, git, isolated } = await checkout({ a: committed, b: committed, c: committed });
  user.write('.gitattributes', `? ${attribute}`);
  for (const name of ['a', 'b', 'c']) rmSync(join(user.project, name));
  git('checkout', '--', 'a', 'b', 'c');
  const untouched = user.read('a');
  const { exitCode, step } = await isolated('echo 2 >> b; chmod +x c');
  expect([exitCode, step.changedFiles, user.read('a'), user.read('b')]).toEqual([0, ['b', 'c'], untouched, edited]);
  const meant = await isolated('git add --renormalize a; git commit -qm Mend', '--no-merge');
  expect(meant.step.changedFiles).toEqual(['a']);
});
