import { execFileSync, spawnSync } from 'node:child_process';
import { accessSync, chmodSync, constants, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { calls, silence } from '../harness/chat-server.ts';
import { bash, checkout, filesIn, obedient, turnOf } from './checkout.ts';

function canMount() {
  try {
    accessSync('/dev/fuse', constants.W_OK);
    return spawnSync('fuse-overlayfs', ['--version']).status === 0;
  } catch {
    return false;
  }
}

async function overlaid(files, answer = obedient) {
  const made = await checkout(files, answer);
  const { user } = made;
  user.write(join(user.store, 'settings.json'), { taskIsolation: { mode: 'fuse-overlay' } });
  const all = join(user.store, 'checkouts');
  return {
    ...made,
    spares: () => (existsSync(all) ? readdirSync(all).map((name) => join(all, name)) : []),
    isMounted: () => readFileSync('/proc/mounts', 'utf8').includes(user.root),
    breakMounting() {
      chmodSync(user.write('../bin/fuse-overlayfs', '#!/bin/sh\necho no device >&2; exit 1'), 0o755);
      user.env.PATH = `${user.root}/bin:${user.env.PATH}`;
    },
    addPackages() {
      for (let at = 0; at < 150; at++) user.write(`node_modules/p${at}`, `package ${at}\n`);
    },
  };
}

const inTurns =
  (...replies) =>
  (_, messages) =>
    replies[turnOf(messages) - 1] ?? 'done';
const LINES = '1\n2\n3\n4\n5\n6\n7\n8\n';

test('fuse-overlay falls back to a worktree where it fails to mount, and says so', async () => {
  const { server, files, isolated, addPackages, breakMounting } = await overlaid({ '.gitignore': 'node_modules' });
  addPackages();
  breakMounting();
  const { stderr } = await isolated('ls > a');
  expect(stderr).toContain('plain worktree');
  expect(files().a).toBe('a\n');
  expect(server.requests[1].body.messages.at(-1).content).toBe('Files that git ignores were not copied.');
});

test('keeps four copies at most, however many steps end at once, and no mode that a step gave a file', async () => {
  const { spares, plan } = await overlaid({ a: '' });
  await plan({ tasks: Array(6).fill({ task: 'chmod 400 a' }) }, '--no-merge', '--concurrency', '6');
  expect(spares().length).toBeLessThanOrEqual(4);
  expect(spares().flatMap((spare) => readdirSync(join(spare, 'tree/project')))).toEqual([]);
});

describe.skipIf(!canMount())('fuse-overlay', () => {
  test('lends ignored files but no secrets, keeps changes to them private, and unmounts', async () => {
    const { user, files, copies, isolated, isMounted, addPackages } = await overlaid(
      { '.gitignore': 'node_modules/\n*.local\n.env', 'sub/.gitignore': 'litter' },
      inTurns(
        bash('echo changed >> node_modules/p1; touch sub/litter b.local .cache/new'),
        bash('cat node_modules/{p1,.env} a.local .env > seen'),
        calls(['write', { path: 'node_modules/meant', content: 'meant' }]),
      ),
    );
    addPackages();
    user.write('.cache/.gitignore', '*');
    for (const path of ['a.local', '.env', 'node_modules/.env']) user.write(path, path.replace(/.*env/, 'hush'));
    const before = files();
    expect([(await isolated('Go.', '--max-turns', '1')).exitCode, isMounted()]).toEqual([3, false]);
    await user.ok(['run', 'resume', 'last', '--max-turns', '5']);
    expect(files()).toEqual({ ...before, seen: 'package 1\nchanged\na.local', 'node_modules/meant': 'meant' });
    expect([copies(), isMounted()]).toEqual([[], false]);
  });

  test("takes what a step writes in a lent folder for its work, and none of the user's files there", async () => {
    const { files, isolated, addPackages } = await overlaid({ '.gitignore': 'p[0-9]*', a: 'old' });
    addPackages();
    const { step } = await isolated('echo 1 > node_modules/README; rm .gitignore; sed -i s/old/new/ a; mv a b');
    expect(step.changedFiles).toEqual(['.gitignore', 'a', 'b', 'node_modules/README']);
    expect([files().a, files().b, files()['node_modules/README']]).toEqual([undefined, 'new', '1\n']);
  });

  test.each([
    ['a file', 'notes.local'],
    ['a name that looks like a pattern', ':(top)*.local'],
    ['a folder of ignored files', 'logs/a.local'],
  ])('takes %s for no work under a base that did not ignore it yet', async (_, path) => {
    const { user, git, isolated } = await overlaid({ '.gitignore': 'other' });
    user.write('.gitignore', 'other\n*.local');
    git('commit', '-qam', 'Second');
    for (const name of ['other', path]) user.write(name, 'mine');
    const { step } = await isolated(`cat './${path}' > seen; cat seen`, '--base', 'HEAD~');
    expect([step.output, step.changedFiles]).toEqual([expect.stringContaining('mine'), ['seen']]);
  });

  test('goes on without an ignored file that it cannot copy', async () => {
    const { user, isolated } = await overlaid({ '.gitignore': '*.o' });
    execFileSync('sh', ['-c', 'touch a.o "$(printf \'\\351.o\')"; mkdir -m 0 closed.o'], { cwd: user.project });
    const { step } = await isolated('ls a.o').finally(() => chmodSync(join(user.project, 'closed.o'), 0o700));
    expect(step.output).toBe('said: a.o');
  });

  test('unmounts a lent folder that has moved with the one that holds it', async () => {
    const { user, copies, isolated, isMounted } = await overlaid({ '.gitignore': 'large', 'old/a': '' });
    for (let at = 0; at < 150; at++) user.write(`old/large/${at}`, '');
    expect((await isolated('mv old "né w"')).step.changedFiles).toEqual(['né w/a', 'old/a']);
    expect([copies(), isMounted()]).toEqual([[], false]);
  });

  test("keeps a step's snapshot while a sibling is merged and the user saves, and takes neither for its work", async () => {
    const { user, files, plan } = await overlaid({ both: LINES, gone: '', mine: 'old\n' }, async (task, messages) => {
      if (task.startsWith('cat') && turnOf(messages) === 1) {
        await expect.poll(() => existsSync(join(user.project, 'new')), { timeout: 60_000 }).toBe(true);
        execFileSync('sed', ['-i', 's/old/saved/', 'mine'], { cwd: user.project });
      }
      return obedient(task, messages);
    });
    const { exitCode, stderr, record } = await plan({
      isolated: true,
      tasks: [
        { task: 'sed -i s/1/one/ both; rm gone; echo > new' },
        { task: 'cat mine both > seen; ls >> seen; sed -i s/8/eight/ both; git add -A; git commit -qm All' },
      ],
    });
    expect(exitCode, stderr).toBe(0);
    expect(record.steps[1].changedFiles).toEqual(['both', 'seen']);
    expect(files()).toEqual({
      both: LINES.replace('1', 'one').replace('8', 'eight'),
      mine: 'saved\n',
      new: '\n',
      seen: `old\n${LINES}both\ngone\nmine\nseen\n`,
    });
  });

  test('shows each run its own files in one reused copy, and lands any changes as a plain folder would take them', async () => {
    const path = fc.constantFrom('a', 'b', 'a/a', 'a/b', 'b/a', 'a/a/a', 'a/a/b', 'c/c');
    const change = fc
      .tuple(fc.nat(6), path, path, fc.nat(99))
      .map(
        ([kind, one, other, text]) =>
          [
            `rm -rf ${one}`,
            `mkdir -p $(dirname ${one}); echo ${text} >> ${one}`,
            `rm -rf ${one}; mkdir -p ${one}; echo ${text} > ${one}/b`,
            `rm -rf ${one}; echo ${text} > ${one}`,
            `test -e ${other} || mv ${one} ${other}`,
            `test -f ${one} && chmod +x ${one}`,
            `rm -rf ${one}; ln -s /none/${text} ${one}`,
          ][kind],
      );
    const script = fc.array(change, { minLength: 5, maxLength: 5 }).map((lines) => `${lines.join('\n')}\ntrue`);
    const first = { 'a/a/a': '1', 'a/a/b': '2', 'a/b': '3', b: '4', 'c/c': '5' };
    const { user, files, spares, isolated } = await overlaid(first);
    const twin = join(user.root, 'twin');
    const shell = (command, cwd) => execFileSync('bash', ['-c', command], { cwd, stdio: 'pipe' });
    await isolated('true');
    for (const [byUser, byAgent] of fc.sample(fc.tuple(script, script), {
      seed: 5,
      numRuns: 3,
    })) {
      shell(`${byUser}; find * -depth -type d -empty -delete; true`, user.project);
      const task = `exec 2>/dev/null; find * ! -name listing | sort > listing\n${byAgent}`;
      shell(`touch listing; rm -rf ${twin}; cp -a . ${twin}; cd ${twin}; ${task}`, user.project);
      const { exitCode, stderr } = await isolated(task);
      expect([exitCode, files()], `${byUser}\n${task}\n${stderr}`).toEqual([0, filesIn(twin)]);
    }
    expect(spares()).toHaveLength(1);
  });

  test('reuses a copy with no trace of the step before, unless the attributes have changed', async () => {
    const { user, spares, isolated } = await overlaid({ 'd/a': 'a\n', 'e/a': 'a\n', b: 'b\n', stays: '' });
    const look = 'ls -i stays; git log --format=%s; find * -printf "%p %m\\n" | sort; cat d/a e/a b';
    const spoil = 'touch -r b t; echo x > b; touch -r t b; git commit -qam Mine; mkfifo d/p; mkdir d/e; chmod 700 e';
    const { step } = await isolated(`${look}; ${spoil}`, '--no-merge');
    rmSync(join(spares()[0], 'tree/project/d/a'));
    expect((await isolated(look)).step.output).toBe(step.output);
    user.write('.gitattributes', 'a eol=crlf');
    expect((await isolated('wc -c < d/a')).step.output).toMatch(/^said: 3/);
    expect(spares()).toHaveLength(1);
    await user.ok(['worktrees', '--prune-all', '--yes']);
    expect(spares()).toEqual([]);
  });

  test.each([
    ['its mounts are still there', () => {}],
    ['nothing can be mounted', ({ breakMounting }) => breakMounting()],
  ])('goes on after a kill, when %s', async (_, spoil) => {
    const work = inTurns(
      bash('echo 1 >> a; git commit -qam Mine; rm gone; echo 2 > cache'),
      bash('cat cache stays >> a; git log -1 --format=%s >> a'),
    );
    const made = await overlaid({ a: '', gone: '', stays: 's\n', '.gitignore': 'cache\np*' }, (task, messages) =>
      turnOf(messages) === 2 && victim.kill('SIGKILL') ? silence : work(task, messages),
    );
    const { user, files, copies, isMounted } = made;
    made.addPackages();
    const before = files();
    const victim = user.run(['task', 'agent', 'Go.', '--isolated']);
    await victim;
    expect((await user.ok(['run', 'diff', 'last'])).stdout).toMatch(/\+1\n.*deleted file/s);
    spoil(made);
    user.write('stays', 'later\n');
    await user.ok(['run', 'resume', 'last']);
    expect(files()).toEqual({ ...before, a: '1\n2\ns\nMine\n', stays: 'later\n', gone: undefined });
    expect([copies(), isMounted()]).toEqual([[], false]);
  });
});
