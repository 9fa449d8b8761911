import { describe, expect, test } from 'vitest';
import { calls } from '../harness/chat-server.ts';
import { bash, filesIn, inRepository } from '../isolation/checkout.ts';
import { delegate, team } from './team.ts';

const FILES = { 'add.js': 'exports.add = () => 0;\n', 'neg.js': 'exports.neg = () => 0;\n' };
const CHECK = `node -e "process.exit(require('./neg').neg(require('./add').add(1, 2)) === -3 ? 0 : 1)"`;
const ofChild = (tool, ...ids) => calls(...ids.map((id) => [tool, { agent_id: `task.${id}` }]));
/** Runs the last thing that it was told as a command. */
const obeys = (messages) =>
  messages.at(-1).role === 'tool'
    ? `said: ${messages.at(-1).content}`
    : bash(/\$ (.*)/.exec(messages.findLast(({ content }) => /\$ /.test(content)).content)[1]);
const statuses = ({ steps }) =>
  steps.map(({ agent, status, merge }) => [agent, status, merge?.status].join(' ').trim());

describe('a team on a repository', () => {
  const crew = (pause) =>
    team({
      agent: [
        [
          calls(delegate('explorer', '$ cat add.js'), delegate('explorer', '$ cat neg.js')),
          calls(
            delegate('coder', '$ echo "exports.add = (a, b) => a + b;" > add.js'),
            delegate('coder', '$ echo "exports.neg = (a) => a;" > neg.js; cat add.js'),
          ),
          calls(['follow_up', { agent_id: 'task.4', message: '$ sed -i "s/=> a/=> -a/" neg.js' }]),
          ofChild('child_diff', 3, 4),
          ofChild('child_apply', 3, 4),
          calls(delegate('reviewer', '$ git diff --stat')),
          'Both work.',
        ],
        { role: 'orchestrator' },
      ],
      explorer: [[obeys], { role: 'explore' }],
      coder: [[obeys, obeys, obeys, (messages) => pause(messages)], { role: 'code' }],
      reviewer: [[obeys], { role: 'review' }],
    });
  const expectDone = ({ user, results }, record) => {
    expect(statuses(record)).toEqual([
      'agent succeeded',
      ...Array(2).fill('explorer succeeded'),
      ...Array(2).fill('coder succeeded merged'),
      'reviewer succeeded',
    ]);
    expect(filesIn(user.project)).toEqual({
      'add.js': 'exports.add = (a, b) => a + b;\n',
      'neg.js': 'exports.neg = (a) => -a;\n',
    });
    expect(record.steps[0].changedFiles).toEqual(['add.js', 'neg.js']);
    const [, , , second, , firstDiff, secondDiff, , , review] = results();
    // The second coder's copy never had the first one's change.
    expect(JSON.parse(second)).toMatchObject({
      output: expect.stringContaining('() => 0'),
      unapplied: expect.stringContaining('child_apply'),
    });
    expect(firstDiff).toContain('+exports.add = (a, b)');
    expect(secondDiff).toContain('+exports.neg = (a) => -a;');
    expect(review).toContain('2 files changed');
  };

  test('explores, codes in separate copies, follows up, applies, reviews and passes the check', async () => {
    const made = await crew(obeys);
    inRepository(made.user, FILES);
    const { exitCode, record, stderr } = await made.user.task(['--check', CHECK]);
    expect(exitCode).toBe(0);
    expect(stderr).not.toContain('kept on');
    expectDone(made, record);
  });

  test('goes on after a kill in the middle of the follow-up', async () => {
    let isHeld = true;
    const made = await crew((messages) => (isHeld ? undefined : obeys(messages)));
    inRepository(made.user, FILES);
    const running = made.user.run(['task', 'agent', 'go', '--check', CHECK]);
    await expect.poll(() => made.sent.coder, { timeout: 40_000 }).toHaveLength(6);
    running.kill('SIGKILL');
    await running;
    expect(filesIn(made.user.project)).toEqual(FILES);
    isHeld = false;
    expectDone(made, await made.user.json(['run', 'resume', 'last']));
    expect([made.sent.explorer.length, made.sent.coder.length]).toEqual([4, 7]);
  });
});

describe("a child's branch", () => {
  const withCoder = async (script, lead = {}, role = 'code') => {
    const made = await team({ agent: [[...script, 'Led.'], { subagents: '*', ...lead }], coder: [[obeys], { role }] });
    inRepository(made.user, FILES);
    return made;
  };
  const writes = (command) => calls(delegate('coder', `$ ${command}`));

  test('that is left unapplied is listed, and the user can apply it', async () => {
    const { user } = await withCoder([writes('echo new > new.txt')]);
    const { stderr } = await user.run(['task', 'agent', 'go']);
    const { steps } = await user.json(['run', 'status', 'last']);
    expect(stderr).toContain(`The work is kept on ${steps[1].merge.branch}`);
    expect(filesIn(user.project)).toEqual(FILES);
    await user.ok(['run', 'apply', 'last']);
    expect(user.read('new.txt')).toBe('new\n');
  });

  test('that conflicts changes nothing, and stays', async () => {
    const both = calls(delegate('coder', '$ echo 1 > add.js'), delegate('coder', '$ echo 2 > add.js; touch b'));
    const { user, results } = await withCoder([both, ofChild('child_apply', 1, 2)]);
    const { record } = await user.task([]);
    expect(results().at(-1)).toMatch(/Nothing was applied.*add\.js/);
    expect(filesIn(user.project)).toEqual({ ...FILES, 'add.js': '1\n' });
    expect(record.steps[2].merge.status).toBe('kept');
  });

  test("is applied once, and a follow-up starts from the lead's files", async () => {
    const more = calls(['follow_up', { agent_id: 'task.1', message: '$ echo 2 >> log' }]);
    const { user } = await withCoder([
      writes('echo 1 >> log'),
      ofChild('child_apply', 1, 1),
      more,
      ofChild('child_apply', 1),
    ]);
    await user.task([]);
    expect(user.read('log')).toBe('1\n2\n');
  });

  test("goes into an isolated lead's copy, not the checkout", async () => {
    const { user } = await withCoder([
      writes('echo new > new.txt'),
      ofChild('child_apply', 1),
      bash('cp new.txt two.txt'),
    ]);
    await user.task(['--no-merge']);
    expect(filesIn(user.project)).toEqual(FILES);
    await user.ok(['run', 'apply', 'last']);
    expect(filesIn(user.project)).toEqual({ ...FILES, 'new.txt': 'new\n', 'two.txt': 'new\n' });
  });

  test("lands only a documentor's documentation", async () => {
    const script = [writes('echo x | tee README Guide.MD add.js'), ofChild('child_apply', 1)];
    const { user, results } = await withCoder(script, {}, 'documentor');
    await user.task([]);
    expect(results().at(-1)).toMatch(/Left out.*add\.js/);
    expect(filesIn(user.project)).toEqual({ ...FILES, README: 'x\n', 'Guide.MD': 'x\n' });
  });

  test('is empty under a lead that may only read, or for a sanity check', async () => {
    for (const [lead, role] of [
      [{ permissions: 'read-only' }, 'code'],
      [{}, 'sanity_check'],
    ]) {
      const { user, results } = await withCoder([writes('echo 1 > add.js'), ofChild('child_apply', 1)], lead, role);
      await user.task([]);
      expect(results()).toEqual([expect.not.stringContaining('unapplied'), expect.stringContaining('left no changes')]);
      expect(filesIn(user.project)).toEqual(FILES);
    }
  });

  test('needs a repository, which the lead is told', async () => {
    const { user, results } = await team({
      agent: [[writes('true'), 'Led.'], { subagents: '*' }],
      coder: [[obeys], { role: 'code' }],
    });
    expect((await user.task([])).exitCode).toBe(0);
    expect(results()[0]).toMatch(/git/);
  });
});
