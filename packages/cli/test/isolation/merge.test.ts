import { chmodSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { calls } from '../harness/chat-server.ts';
import { bash, checkout, obedient, turnOf } from './checkout.ts';

const LINES = '1\n2\n3\n4\n5\n6\n7\n8\n';

/** The user does something while the agent is at work. */
const meanwhile = (act) => (task, messages) => {
  if (turnOf(messages) === 2) act();
  return obedient(task, messages);
};

describe('an isolated step', () => {
  test('starts from the uncommitted files, may commit, and has every kind of change merged', async () => {
    const { user, git, files, copies, isolated, server } = await checkout({
      a: 'a',
      old: LINES,
      gone: '',
      run: '',
      dir: '',
    });
    user.write('a', 'staged');
    git('add', 'a');
    user.write('a', 'dirty');
    chmodSync(user.write('new', 'untracked'), 0o600);
    const [index, head] = [readFileSync(join(user.project, '.git/index')), git('rev-parse', 'HEAD')];
    const { exitCode, stderr, step } = await isolated(
      `cat a new > seen; git mv old moved; git rm -q gone; git add -A; git commit -qm "By the agent"
       printf '\\0\\377' > binary; chmod +x run; ln -s a link; rm dir; mkdir dir; echo in > dir/file; printf ! >> new`,
    );
    expect(exitCode, stderr).toBe(0);
    expect(files()).toEqual({
      a: 'dirty',
      new: 'untracked!',
      seen: 'dirtyuntracked',
      moved: LINES,
      binary: '\0\xff',
      'run*': '',
      link: '-> a',
      'dir/file': 'in\n',
    });
    expect(statSync(join(user.project, 'new')).mode & 0o777).toBe(0o600);
    expect(step.changedFiles.sort()).toEqual('binary dir dir/file gone link moved new old run seen'.split(' '));
    expect(step.merge).toMatchObject({ status: 'merged', copy: null });
    expect(server.requests[0].raw).toContain(step.merge.base);
    expect([readFileSync(join(user.project, '.git/index')), git('rev-parse', 'HEAD')]).toEqual([index, head]);
    expect(git('log', '--format=%s', step.merge.branch)).toContain('By the agent');
    expect(copies()).toEqual([]);
    git('fsck', '--strict');
  });

  test('is merged three-way with what the user did meanwhile, following a rename', async () => {
    const { user, git, files, isolated } = await checkout(
      { a: LINES },
      meanwhile(() => {
        git('mv', 'a', 'b');
        user.write('b', LINES.replace('1', 'one'));
      }),
    );
    expect((await isolated('sed -i s/8/eight/ a')).exitCode).toBe(0);
    expect(files()).toEqual({ b: LINES.replace('1', 'one').replace('8', 'eight') });
  });

  test('leaves all on a branch on a conflict, and is applied once', async () => {
    const { user, files, isolated, server } = await checkout(
      { a: 'a\n' },
      meanwhile(() => user.write('a', 'mine\n')),
    );
    const { exitCode, stderr, step } = await isolated('echo theirs > a; echo b > b');
    expect([exitCode, files()]).toEqual([5, { a: 'mine\n' }]);
    expect(step.merge).toMatchObject({ status: 'conflict', conflicts: ['a'] });
    expect(stderr).toContain(step.merge.branch);
    expect((await user.ok(['run', 'diff', 'last'])).stdout).toContain('-a\n+theirs\n');
    expect((await user.run(['run', 'apply', 'last'])).exitCode).toBe(5);

    user.write('a', 'a\n');
    await user.ok(['run', 'apply', 'last']);
    expect(files()).toEqual({ a: 'theirs\n', b: 'b\n' });
    user.write('a', 'a\n');
    expect(await user.json(['run', 'apply', 'last'])).toMatchObject({ applied: [] });
    expect(await user.json(['run', 'resume', 'last'])).toMatchObject({ steps: [{ merge: { status: 'merged' } }] });
    expect([user.read('a'), server.requests.length]).toEqual(['a\n', 2]);
  });

  test.each([
    ['that git ignores', (user) => user.write('.git/info/exclude', 'b')],
    ['that git takes to be unchanged', (_user, git) => git('update-index', '--assume-unchanged', 'a')],
  ])('overwrites no file %s', async (name, hide) => {
    const { user, git, files, isolated } = await checkout({ a: 'a' });
    hide(user, git);
    const path = name.includes('ignores') ? 'b' : 'a';
    await isolated(`echo new > ${path}; git add -f ${path}; git commit -qm x`, '--no-merge');
    user.write(path, 'precious');
    expect((await user.run(['run', 'apply', 'last'])).exitCode).toBe(5);
    expect(files()[path]).toBe('precious');
  });

  test('brings back an ignored file that it wrote on purpose', async () => {
    const write = calls(['write', { path: 'out/report', content: 'text' }], ['bash', { command: 'touch out/litter' }]);
    const { files, isolated } = await checkout({ '.gitignore': 'out' }, (_, said) =>
      turnOf(said) === 1 ? write : 'ok',
    );
    await isolated('Report.');
    expect(files()).toEqual({ '.gitignore': 'out', 'out/report': 'text' });
  });

  test('that fails merges nothing, and resumes in its copy', async () => {
    const { user, files, copies, isolated } = await checkout({ '.gitignore': 'cache' }, (_, messages) =>
      [bash('echo 1 > a; echo 2 > cache'), bash('cat cache >> a'), 'done'].at(turnOf(messages) - 1),
    );
    const { exitCode, stderr, step } = await isolated('Go.', '--max-turns', '1');
    expect([exitCode, files().a, step.merge.status, step.changedFiles]).toEqual([3, undefined, 'kept', ['a']]);
    expect(stderr).toContain(step.merge.branch);
    await user.ok(['run', 'resume', 'last', '--max-turns', '5']);
    expect([files().a, copies()]).toEqual(['1\n2\n', []]);
  });

  test.each([[[]], [['--no-merge']]])('takes a follow-up after its copy is gone %j', async (flags) => {
    const { user, files, isolated } = await checkout({ a: '' }, (_, messages) =>
      turnOf(messages) % 2 ? bash('echo more >> a') : 'done',
    );
    await isolated('Go.', ...flags);
    await user.ok(['run', 'resume', 'last', 'Again.']);
    await user.ok(['run', 'apply', 'last']);
    expect(files()).toEqual({ a: 'more\nmore\n' });
    expect((await user.ok(['run', 'diff', 'last'])).stdout.match(/^\+more/gm)).toHaveLength(2);
  });

  test('with --base starts from that commit, and gives a patch that git applies', async () => {
    const { user, git, files, isolated } = await checkout({ a: 'first\n' });
    user.write('a', 'second\n');
    git('commit', '-qam', 'Second');
    const { step } = await isolated("cp a b; printf 'caf\\351\\n' > latin; printf '\\0' > zero", '--base', 'HEAD~');
    expect(step.merge).toMatchObject({ status: 'kept', base: git('rev-parse', 'HEAD~').trim() });
    expect(files()).toEqual({ a: 'second\n' });
    git('apply', user.write('../patch', (await user.ok(['run', 'diff', 'last'])).stdout));
    expect(files()).toEqual({ a: 'second\n', b: 'first\n', latin: 'caf\xe9\n', zero: '\0' });
  });

  test.each([
    ['deletes its repository', 'rm -rf .git'],
    ['rewrites history', 'git checkout -q --orphan other; git commit -qm Other'],
    ['leaves a lock', 'touch .git/index.lock'],
  ])('keeps its work when it %s', async (_, command) => {
    const { files, isolated } = await checkout({ a: 'a' });
    const { step } = await isolated(`echo b > b; ${command}`);
    expect(step.output).not.toMatch(/denied|read-only|disabled/i);
    expect(files()).toEqual({ a: 'a', b: 'b\n' });
  });
});

describe('isolated steps in a plan', () => {
  test('sixteen at once share one snapshot, and are all merged', async () => {
    const numbers = Array.from({ length: 16 }, (_, at) => at);
    const text = (word) => numbers.map((at) => `${word}${at}.\n-\n-\n-\n`).join('');
    const { user, files, copies, plan } = await checkout({ shared: '' });
    user.write('shared', text('old'));
    const tasks = numbers.map((at) => ({ task: `sed -i 's/old${at}[.]/new${at}./' shared; git commit -qam ${at}` }));
    const { exitCode, stderr, record } = await plan({ tasks, isolated: true }, '--concurrency', '16');
    expect(exitCode, stderr).toBe(0);
    expect([files(), copies()]).toEqual([{ shared: text('new') }, []]);
    expect(new Set(record.steps.map(({ merge }) => merge.base)).size).toBe(1);
  });

  test('a later one sees what was merged, done in place, or left on a branch', async () => {
    const { user, files, plan } = await checkout({ a: '' });
    const { exitCode, stderr } = await plan({
      steps: [
        { id: 'merged', isolated: true, task: 'echo m > m' },
        { id: 'place', task: 'echo p > p' },
        { id: 'kept', no_merge: true, task: 'echo k > k' },
        { id: 'left', no_merge: true, needs: ['kept'], task: 'echo l >> k' },
        { id: 'right', no_merge: true, needs: ['kept'], task: 'cp k r' },
        { id: 'last', no_merge: true, needs: ['merged', 'place', 'left', 'right'], task: 'cat m p k r > all' },
      ],
    });
    expect(exitCode, stderr).toBe(0);
    expect(files()).toEqual({ a: '', m: 'm\n', p: 'p\n' });
    await user.ok(['run', 'apply', 'last']);
    expect(files()).toMatchObject({ k: 'k\nl\n', all: 'm\np\nk\nl\nk\n' });
  });
});
