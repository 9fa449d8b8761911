import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { calls } from '../harness/chat-server.ts';
import { bash, filesIn, inRepository } from '../isolation/checkout.ts';
import { team } from './team.ts';

const FILES = { 'a.js': 'old\n' };

async function inRole(role, reply, fields = {}, settings = {}) {
  const made = await team({ agent: [[reply, 'Done.'], { role, ...fields }] }, settings);
  inRepository(made.user, FILES);
  return made;
}

describe("a role's limits", () => {
  test.each(['explore', 'review', 'evaluate'])(
    '%s sees a read-only project, whatever its own fields say',
    async (role) => {
      const reply = calls(['bash', { command: 'echo new > a.js; cat a.js' }], ['write', { path: 'b.js', content: '' }]);
      const { user, results } = await inRole(role, reply, { permissions: 'full', tools: ['bash', 'write'] });
      await user.task(['--permissions', 'workspace']);
      expect(results()[0]).toContain('old');
      expect(filesIn(user.project)).toEqual(FILES);
    },
  );

  test('sanity_check can change its copy, which is thrown away', async () => {
    const { user, results } = await inRole('sanity_check', bash('echo new > a.js; cat a.js'));
    const { exitCode, record } = await user.task([]);
    expect([exitCode, record.steps[0].merge.status]).toEqual([0, 'discarded']);
    expect(results()[0]).toContain('new');
    expect(filesIn(user.project)).toEqual(FILES);
  });

  test('code works in a copy, and is merged', async () => {
    const { user } = await inRole('code', bash('pwd > a.js'));
    expect((await user.task([])).exitCode).toBe(0);
    expect(user.read('a.js')).toContain(join(user.store, 'worktrees'));
  });

  test.each([
    ['a command', bash('echo new | tee a.js guide.md')],
    ['a rename', bash('mv a.js guide.md')],
    [
      'a file tool',
      calls(['write', { path: 'a.js', content: 'new' }], ['write', { path: 'guide.md', content: 'new' }]),
    ],
  ])('documentor cannot land code by %s', async (_, reply) => {
    const { user } = await inRole('documentor', reply);
    const { exitCode, record } = await user.task([]);
    expect([exitCode, record.failure.message]).toEqual([5, expect.stringContaining('may not change a.js')]);
    await user.ok(['run', 'apply', 'last']);
    expect(filesIn(user.project)).toEqual({ ...FILES, 'guide.md': expect.any(String) });
  });

  test('research needs a search backend', async () => {
    const { user } = await inRole('research', 'Done.');
    const { exitCode, stderr } = await user.run(['task', 'agent', 'go']);
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining('needs a search backend')]);
  });

  test('context files go to the roles that the settings name', async () => {
    for (const role of ['review', 'explore']) {
      const { user, sent } = await inRole(role, 'Done.', {}, { contextFiles: { review: ['style.md'] } });
      user.write('style.md', 'No tabs.');
      await user.task([]);
      expect(sent.agent[0].messages[0].content.includes('No tabs.')).toBe(role === 'review');
    }
  });
});

describe('a team', () => {
  test('is made by one command, and a named mapping switches its profiles', async () => {
    const { user, server, sent } = await team({ advisor: [['Done.']] });
    user.profile('fast', server.url);
    await user.ok(['subagent', 'init', 'p', '--for', 'explore=fast']);
    await user.ok(['subagent', 'team', 'cheap', 'fast', '--for', 'explore=p']);
    const profileOf = async (...args) => (await user.json(['task', args[0], 'go', ...args.slice(1)])).steps[0].profile;
    expect([await profileOf('explore'), await profileOf('review')]).toEqual(['fast', 'p']);
    expect([await profileOf('explore', '--team', 'cheap'), await profileOf('review', '--team', 'cheap')]).toEqual([
      'p',
      'fast',
    ]);

    await profileOf('orchestrator');
    const { messages, tools } = sent.advisor.at(-1);
    expect(messages[0].content).toContain('Delegate by default');
    expect(tools.find((tool) => tool.function.name === 'task').function.description).toMatch(/- code: .*- review: /s);
    await profileOf('orchestrator', '--orchestration', 'low');
    expect(sent.advisor.at(-1).messages[0].content).not.toContain('Delegate by default');
  });
});
