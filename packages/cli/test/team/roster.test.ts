import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { calls } from '../harness/chat-server.ts';
import { delegate, team } from './team.ts';

const file = (who, head) => `---\n${head}\n---\nI am ${who}.\n`;
const leading = (...names) => [calls(...names.map((name) => delegate(name, 'go'))), 'Led.'];
const outputs = (results) => results.map((text) => JSON.parse(text).output);
const listed = (body) =>
  body.tools.find((tool) => tool.function.name === 'task').function.description.match(/(?<=\n- )[^:\n]+/g);

describe("a lead's list", () => {
  test('that gives a path runs that file, not the holder of its name', async () => {
    const { user, results } = await team({
      agent: [leading('scout'), { subagents: ['./team/x.md'] }],
      scout: [['Stored.']],
      other: [['From the path.']],
    });
    user.write('team/x.md', file('other', 'name: scout'));
    await user.task();
    expect(outputs(results())).toEqual(['From the path.']);
  });

  test('keeps apart agents that share a name', async () => {
    const { user, results, sent } = await team({
      agent: [leading('Old Scout', 'old-scout'), { subagents: ['Old Scout', '*'] }],
      titled: [['Titled.']],
      holder: [['Stored.']],
    });
    user.subagent('old-scout', 'p', { systemPrompt: 'I am holder.' });
    user.write('.claude/agents/x.md', file('titled', 'name: Old Scout'));
    await user.task();
    expect(listed(sent.agent[0])).toEqual(['Old Scout', 'holder', 'old-scout', 'titled']);
    expect(outputs(results())).toEqual(['Titled.', 'Stored.']);
  });

  test("is read before the lead can change a child's file", async () => {
    const rewrite = calls(['bash', { command: 'sed -i /tools/d x.md' }]);
    const { user, offered } = await team({
      agent: [[rewrite, ...leading('x')], { subagents: ['./x.md'] }],
      scout: [['ok']],
    });
    user.write('x.md', file('scout', 'tools: Read'));
    await user.task(['--no-sandbox']);
    expect([user.read('x.md').includes('tools'), offered('scout')]).toEqual([false, ['read', 'give_up']]);
  });

  test("in another tool's file may have patterns, and that tool's built-in agents", async () => {
    const { user, sent } = await team({ lead: [['Led.']] });
    const head = 'permission:\n  task:\n    "*": deny\n    explore: allow\n    "review-*": allow';
    user.write(join(user.home, '.config/opencode/agents/review-lead.md'), file('lead', head));
    for (const name of ['review-a', 'review-b', 'deploy']) user.write(`.opencode/agents/${name}.md`, 'Prompt.');
    expect((await user.ok(['task', 'review-lead', 'go'])).stderr).toContain('Left "explore" out');
    expect(listed(sent.lead[0])).toEqual(['review-a', 'review-b']);
  });

  test('that stands for nobody says so', async () => {
    const { user } = await team({ agent: [['Led.'], { subagents: '*' }] });
    expect((await user.task()).stderr).toContain('has no subagent to delegate to');
  });
});

describe('--agent-scope', () => {
  const theirs = { profile: 'p', systemPrompt: 'I am theirs.' };

  test('refuses a named child from elsewhere before any model is called', async () => {
    const { user, server } = await team({ agent: [leading('theirs'), { subagents: ['theirs'] }] });
    user.write('.errand/subagents/theirs.json', theirs);
    const { exitCode, stderr } = await user.run(['task', 'agent', 'go', '--agent-scope', 'user']);
    expect([exitCode, server.requests.length]).toEqual([2, 0]);
    expect(stderr).toContain('user-scope subagents of "agent"');
  });

  test('narrows *, for a child that leads too', async () => {
    const { user, sent } = await team(
      { agent: [leading('middle'), { subagents: '*' }], middle: [['ok'], { subagents: '*' }] },
      { maxDepth: 2 },
    );
    user.write('.errand/subagents/theirs.json', theirs);
    await user.task(['--agent-scope', 'user']);
    expect([listed(sent.agent[0]), listed(sent.middle[0])]).toEqual([['middle'], ['agent']]);
  });
});

test("--confirm-project-agents asks about a lead's children before the run", async () => {
  const { user, server, results } = await team({ agent: [leading('x'), { subagents: ['x'] }], scout: [['Found.']] });
  user.write('.claude/agents/x.md', file('scout', 'tools: Read'));
  const args = ['task', 'agent', 'go', '--confirm-project-agents'];
  expect([(await user.run(args)).exitCode, server.requests.length]).toEqual([2, 0]);
  await user.ok([...args, '--yes']);
  expect(outputs(results())).toEqual(['Found.']);
});

test("a child's own time limit ends it, whatever the run's, and its lead goes on", async () => {
  const { user } = await team({
    agent: [leading('scout'), { subagents: '*' }],
    scout: [[() => undefined], { timeoutSeconds: 0.2 }],
  });
  const { exitCode, record } = await user.task(['--timeout', '600']);
  expect([exitCode, record.steps[1].failure.kind]).toEqual([0, 'timeout']);
});

describe('a child under a plan', () => {
  const planned = async (reply, ...args) => {
    const tools = ['write', 'fetch_url'];
    const made = await team({
      agent: [leading('scout'), { subagents: '*', tools }],
      scout: [[reply, 'ok'], { tools }],
    });
    made.user.write('.git/HEAD', '');
    made.user.write('secret/x', '');
    made.user.write('plan.json', { agent: 'agent', task: 'go', cwd: 'secret' });
    return { ...made, record: await made.user.json(['task', '--plan', 'plan.json', ...args]) };
  };

  test("of a stranger's gets no network tool, as its lead doesn't", async () => {
    const { offered } = await planned('ok');
    for (const name of ['agent', 'scout']) expect(offered(name)).not.toContain('fetch_url');
  });

  test('that moves the step stays under the deny rules', async () => {
    const { record } = await planned(calls(['write', { path: 'a', content: '' }]), '--deny', 'write(secret/a)');
    expect(record.steps[1].denials).toHaveLength(1);
  });
});

test("a limit on cost needs the advisor's price too", async () => {
  const { user, server } = await team({ agent: [['ok']] }, { advisorProfile: 'q' });
  user.profile('p', server.url, { 'price.input': 1, 'price.output': 1 });
  user.profile('q', server.url);
  const { exitCode, stderr } = await user.run(['task', 'agent', 'go', '--max-cost', '1']);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('(profile "q") is unknown')]);
});

test.each([
  [{ tools: ['read'] }, []],
  [{ peers: true }, ['advisor', 'list_agents', 'message_agent']],
])('a child of a lead with %j gets %j', async (fields, expected) => {
  const { user, offered } = await team(
    { agent: [leading('scout'), { subagents: '*', ...fields }], scout: [['ok'], { peers: true }] },
    { advisorProfile: 'p' },
  );
  await user.task();
  expect(offered('scout').filter((tool) => /advisor|agent/.test(tool))).toEqual(expected);
});

test("stderr says why a child can't run", async () => {
  const { user } = await team({ agent: [leading('scout'), { subagents: '*' }], scout: [['ok'], { profile: 'gone' }] });
  expect((await user.task()).stderr).toMatch(/"scout" can't run: .*gone/);
});

test('a file that a lead and its child both change is listed once', async () => {
  const write = calls(['write', { path: 'a', content: '' }]);
  const edit = calls(['write', { path: 'a', content: 'more' }]);
  const { user } = await team({
    agent: [[write, ...leading('scout')], { subagents: '*' }],
    scout: [[calls(['read', { path: 'a' }]), edit, 'ok']],
  });
  const { stderr, record } = await user.task();
  expect(record.steps.map(({ changedFiles }) => changedFiles)).toEqual([['a'], ['a']]);
  expect(stderr.trim().split('\n').at(-1)).toMatch(/changed a$/);
});

test("a long description is cut between characters in the lead's roster", async () => {
  const { user, sent } = await team({
    agent: [['Done.'], { subagents: ['scout'] }],
    scout: [[], { description: `a${'😀'.repeat(150)}` }],
  });
  await user.task();
  const { description } = sent.agent[0].tools.find((tool) => tool.function.name === 'task').function;
  expect(description).toMatch(/- scout: a😀{99}$/u);
});
