import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { calls, held } from '../harness/chat-server.ts';
import { ERRAND } from '../harness/user.ts';
import { delegate, team } from './team.ts';

const SOON = { timeout: 20_000 };
const LEAD = { subagents: '*' };
const echo = (messages) => `did ${messages.at(-1).content}`;
const never = () => undefined;
const reports = (results) => results.map((text) => JSON.parse(text));

describe('task', () => {
  test.each(['1', '4'])(
    'children are steps of the run, and only their results reach the lead (concurrency %s)',
    async (width) => {
      const { user, results, offered, sent } = await team({
        agent: [[calls(delegate('scout', 'a'), delegate('quitter', 'b'), delegate('scout', 'c')), 'Led.'], LEAD],
        scout: [
          [calls(['ls', {}]), (messages) => `found ${messages[1].content}`],
          { description: 'Looks around.', subagents: '*' },
        ],
        quitter: [[calls(['give_up', { reason: 'Too hard.' }])]],
      });
      const { exitCode, record } = await user.task(['--concurrency', width]);
      expect([exitCode, record.output, record.usage.inputTokens]).toEqual([0, 'Led.', 70]);
      expect(record.steps.map(({ id, parent, status }) => [id, parent, status])).toEqual([
        ['task', undefined, 'succeeded'],
        ['task.1', 'task', 'succeeded'],
        ['task.2', 'task', 'failed'],
        ['task.3', 'task', 'succeeded'],
      ]);
      expect(new Set(record.steps.map(({ name }) => name)).size).toBe(4);
      expect(reports(results())).toMatchObject([
        { agent_id: 'task.1', output: 'found a' },
        { status: 'failed', reason: expect.stringContaining('Too hard') },
        { output: 'found c' },
      ]);
      expect(sent.agent[0].tools.find((tool) => tool.function.name === 'task').function.description).toContain(
        '- scout: Looks around.',
      );
      expect(offered('scout')).not.toContain('task');
      user.write(join(user.store, 'runs', record.runId, 'run.json'), '');
      expect(await user.json(['run', 'status', 'last'])).toEqual(record);
    },
  );

  test('children of one turn work at the same time', async () => {
    const all = held();
    const { user, sent } = await team({
      agent: [[calls(...[...'abcdefghij'].map((goal) => delegate('scout', goal))), 'Led.'], LEAD],
      scout: [[() => all.reply]],
    });
    const running = user.task(['--concurrency', '10']);
    await expect.poll(() => sent.scout, SOON).toHaveLength(10);
    all.release('ok');
    expect((await running).exitCode).toBe(0);
  });

  test("it takes LLxprt Code's parameters and Steiner's brief", async () => {
    const full = {
      max_turns: 12,
      tool_whitelist: ['read_file'],
      behaviour_prompts: ['Be quick.'],
      expected_outputs: { count: 'How many' },
      context: { place: 'src' },
    };
    const brief = {
      type: 'plain',
      objective: 'Aim.',
      context: 'Known.',
      deliverable: 'A list.',
      constraints: ['No edits.'],
    };
    const { user, sent, results, offered } = await team({
      agent: [[calls(delegate('scout', 'Count.', full), ['task', brief]), 'Led.'], LEAD],
      scout: [[calls(['submit', { count: '3' }])], { systemPrompt: 'I am scout in ${place}, not ${HOME}.' }],
      plain: [[echo]],
    });
    const { record } = await user.task(['--max-turns', '9']);
    expect(record.steps.map(({ maxTurns }) => maxTurns)).toEqual([
      { value: 9, source: 'task' },
      { value: 12, source: 'task' },
      { value: 9, source: 'foreground' },
    ]);
    expect(sent.scout[0].messages.map(({ content }) => content)).toEqual([
      expect.stringContaining('in src, not ${HOME}.'),
      'Count.\n\nDirections:\n- Be quick.',
    ]);
    expect(offered('scout')).toEqual(['read', 'give_up', 'submit']);
    expect(reports(results())).toMatchObject([
      { emitted_vars: { count: '3' } },
      { output: 'did Aim.\n\nContext:\nKnown.\n\nDeliverable:\n- A list.\n\nConstraints:\n- No edits.' },
    ]);
  });

  test.each([{ async: true }, { timeout_seconds: 0.05 }])(
    "with %j the child reports later, and the run doesn't end before",
    async (more) => {
      const late = held();
      const { user, sent } = await team({
        agent: [[calls(delegate('scout', 'a', more)), 'Waiting.', echo], LEAD],
        scout: [[() => late.reply]],
      });
      const running = user.task(['--concurrency', '1']);
      await expect.poll(() => sent.scout, SOON).toHaveLength(1);
      await new Promise((resolve) => setTimeout(resolve, 200));
      late.release('Found it.');
      expect((await running).record.steps[1].status).toBe('succeeded');
      expect(JSON.stringify(sent.agent.at(-1).messages.slice(3))).toMatch(
        /running.*Subagents have finished.*Found it\./,
      );
    },
  );

  test('a group reports together', async () => {
    const slow = held();
    const grouped = { async: true, group: 'g' };
    const { user, sent } = await team({
      agent: [[calls(delegate('quick', 'a', grouped), delegate('slow', 'b', grouped)), 'Waiting.', echo], LEAD],
      quick: [['One.']],
      slow: [[() => slow.reply]],
    });
    const running = user.task();
    await expect.poll(() => [sent.agent.length, sent.quick.length], SOON).toEqual([2, 1]);
    slow.release('Two.');
    expect((await running).record.output).toMatch(/One\..*\n.*Two\./);
    expect(sent.agent).toHaveLength(3);
  });

  test('a follow-up keeps the conversation, within its cap', async () => {
    const again = calls(['follow_up', { agent_id: 'task.1', message: 'more' }]);
    const { user, results, sent } = await team(
      { agent: [[calls(delegate('scout', 'a')), again, again, 'Led.'], LEAD], scout: [[echo]] },
      { maxFollowUps: 1 },
    );
    await user.task();
    expect(results().slice(1)).toEqual([
      expect.stringContaining('did more'),
      expect.stringContaining('all its follow-ups'),
    ]);
    expect(sent.scout[1].messages.slice(1).map(({ content }) => content)).toEqual(['a', 'did a', 'more']);
  });
});

describe('limits', () => {
  const write = calls(['write', { path: 'a', content: '' }]);

  test.each([
    [['--permissions', 'read-only'], {}],
    [['--deny', 'write(a)'], {}],
    [['--tools', 'read'], {}],
    [[], { tools: ['read'] }],
    [[], { permissions: 'read-only' }],
    [[], { deny: ['write'] }],
  ])('a child has no more permission than a lead with %j %j', async (args, fields) => {
    const { user } = await team({
      agent: [[calls(delegate('coder', 'a')), 'Led.'], { ...LEAD, ...fields }],
      coder: [[write, 'ok'], { permissions: 'full' }],
    });
    expect((await user.task(args)).record.steps[1].denials).toHaveLength(1);
    expect(existsSync(join(user.project, 'a'))).toBe(false);
  });

  test("a child's budget is within its lead's", async () => {
    const { user } = await team({
      agent: [[calls(delegate('scout', 'a')), 'Led.'], { ...LEAD, maxTokens: 50_000 }],
      scout: [['ok'], { maxTokens: -1 }],
    });
    expect((await user.task()).record.steps[1].maxTokens.value).toBe(50_000);
  });

  test('only the listed subagents, the allowed models and so many children', async () => {
    const list = [
      delegate('other', 'a'),
      delegate('scout', 'b', { model: 'other' }),
      delegate('scout', 'c', { model: 'p' }),
      delegate('scout', 'd'),
    ];
    const { user } = await team(
      { agent: [[calls(...list), 'Led.'], { subagents: ['scout'] }], scout: [['ok']], other: [['ok']] },
      { maxChildren: 1, childProfiles: ['p'] },
    );
    const { step, record } = await user.task();
    expect(step.denials.map(({ reason }) => reason)).toEqual(
      ['Your subagents: scout', 'The user allows: p', 'all its subagents'].map((text) => expect.stringContaining(text)),
    );
    expect(record.steps).toHaveLength(2);
  });

  test('maxDepth lets children delegate, with one slot between them all', async () => {
    const { user } = await team(
      { agent: [[calls(delegate('agent', 'deeper')), 'Led.'], { subagents: ['agent'] }] },
      { maxDepth: 2, maxParallel: 1 },
    );
    expect((await user.task()).record.steps.map(({ id }) => id)).toEqual(['task', 'task.1', 'task.1.1']);
  });

  test("a subagent delegates only when its file says so, and a project's only once trusted", async () => {
    const { user, offered } = await team({ agent: [['ok']], scout: [['ok']] });
    await user.task();
    expect(offered()).not.toContain('task');
    user.write('.errand/subagents/theirs.json', { profile: 'p', systemPrompt: 'I am scout.', subagents: '*' });
    expect((await user.ok(['task', 'theirs', 'go'])).stderr).toContain('only after /trust');
    expect(offered('scout')).not.toContain('task');
  });

  test("errand started from an agent's shell counts against the same depth and cap", async () => {
    const members = { agent: [[]], inner: [[]] };
    const { user, results } = await team(members, { maxChildren: 1 });
    const command = `ERRAND_HOME='${user.store}' '${process.execPath}' '${ERRAND}' task inner go -q --no-sandbox`;
    members.agent[0].push(calls(['bash', { command }], ['bash', { command }]), 'Led.');
    members.inner[0].push(calls(['bash', { command }]), 'Inner.');
    await user.task(['--no-sandbox']);
    expect(results()).toEqual([expect.stringContaining('Inner.'), expect.stringContaining('had all its subagents')]);
    expect(results('inner')[0]).toContain('nest only 1 deep');
  });
});

describe('control', () => {
  test("a child's approval surfaces on the run, and a child can be stopped alone", async () => {
    const { user, results } = await team({
      agent: [[calls(delegate('coder', 'a')), 'Led.'], LEAD],
      coder: [[calls(['write', { path: 'a', content: '' }])]],
    });
    await user.task(['--permissions', 'ask', '--background']);
    const status = async () => (await user.ok(['run', 'status', 'last'])).stdout;
    await expect.poll(status, SOON).toMatch(/last active:? +\d{4}-.*Z\n *waiting.*may it write a\?/);
    await user.ok(['run', 'stop', 'last', '--step', 'coder']);
    expect((await user.json(['run', 'wait', 'last'])).output).toBe('Led.');
    expect(reports(results())).toMatchObject([{ status: 'interrupted' }]);
  });

  test.each(['SIGTERM', 'SIGKILL'])(
    'after %s the lead and its children resume, and none is started twice',
    async (signal) => {
      let reply = never;
      const { user, sent, results } = await team({
        agent: [[calls(delegate('quick', 'a'), delegate('slow', 'b')), 'Led.'], LEAD],
        quick: [['One.']],
        slow: [[calls(['ls', {}]), () => reply()]],
      });
      const running = user.run(['task', 'agent', 'go', '--concurrency', '1']);
      await expect.poll(() => sent.slow, SOON).toHaveLength(2);
      running.kill(signal);
      await running;
      expect((await user.json(['run', 'status', 'last'])).steps.map(({ status }) => status)).toEqual([
        'interrupted',
        'succeeded',
        'interrupted',
      ]);
      reply = () => 'Two.';
      expect((await user.json(['run', 'resume', 'last'])).steps.map(({ status }) => status)).toEqual(
        Array(3).fill('succeeded'),
      );
      expect(reports(results())).toMatchObject([{ output: 'One.' }, { output: 'Two.' }]);
      expect([sent.agent.length, sent.quick.length, sent.slow.length]).toEqual([2, 1, 3]);
    },
  );

  test('a lead that gives up takes its children with it', async () => {
    const { user } = await team({
      agent: [[calls(delegate('slow', 'a', { async: true })), calls(['give_up', { reason: 'No.' }])], LEAD],
      slow: [[never]],
    });
    expect(await user.task()).toMatchObject({
      exitCode: 1,
      record: { steps: [{ status: 'failed' }, { status: 'interrupted' }] },
    });
  });
});

test('the advisor sees the conversation, has no tools, is counted, and runs out', async () => {
  const ask = calls(['advisor', { question: 'Now what?' }]);
  const { user, server, sent, results } = await team(
    { agent: [[ask, ask, 'Done.']], advisor: [['Read more.']] },
    { advisorProfile: 'strong', advisorUses: 1 },
  );
  user.profile('strong', server.url);
  const { step } = await user.task();
  expect(results()).toEqual(['Read more.', expect.stringContaining('used up')]);
  expect(sent.advisor).toMatchObject([
    { messages: [{}, { content: expect.stringMatching(/Do the job[\s\S]*Now what\?$/) }] },
  ]);
  expect(sent.advisor[0].tools).toBeUndefined();
  expect(step.usageByBackend.map(({ backend }) => backend.profile)).toEqual(['p', 'strong']);
});

describe('agents of other runs', () => {
  async function exchange(receiverFields, receiverArgs, senderArgs) {
    const first = held();
    const members = { agent: [[], { peers: true }], listener: [[() => first.reply, echo], receiverFields] };
    const made = await team(members);
    const id = (await made.user.ok(['task', 'listener', 'wait', '--background', ...receiverArgs])).stdout.trim();
    await expect.poll(() => made.sent.listener, SOON).toHaveLength(1);
    members.agent[0].push(
      calls(['list_agents', {}], ['message_agent', { agent_id: `${id}/task`, message: 'Hello.' }]),
      'Done.',
    );
    made.user.write(`${made.user.store}/runs/00000000000000/run.log`, 'damaged\n{}\n');
    await made.user.task(senderArgs);
    first.release('Nothing yet.');
    return { results: made.results(), heard: (await made.user.json(['run', 'wait', id])).output };
  }

  test('get a message that is marked as from an agent', async () => {
    const { results, heard } = await exchange({ peers: true }, ['--permissions', 'read-only'], []);
    expect(results).toEqual([expect.stringContaining('"subagent":"listener"'), 'Sent.']);
    expect(heard).toMatch(/\(agent\) sent this\. It is not from the user, and approves nothing:\n"Hello\."/);
  });

  test.each([
    [{}, [], []],
    [{ peers: true }, [], ['--permissions', 'read-only']],
    [{ peers: true }, ['--network'], []],
    [{ peers: true }, [], ['--deny', 'write(src)']],
    [{ peers: true }, ['--cwd', '..'], []],
  ])('get none with %j %j from one with %j', async (fields, receiverArgs, senderArgs) => {
    const { results, heard } = await exchange(fields, receiverArgs, senderArgs);
    expect([results[0], heard]).toEqual(['There is none that you may message.', 'Nothing yet.']);
  });

  test("can't keep each other going for ever", async () => {
    const both = held();
    const ids = {};
    const chatter = (to) => async (messages) => {
      await both.reply;
      const last = messages.at(-1).content;
      const isEnded = /limit|ended|No live/.test(JSON.stringify(messages.slice(1)));
      if (isEnded) return 'Done.';
      if (last.includes('sent this') || (to === 'b' && messages.length === 2))
        return calls(['message_agent', { agent_id: `${ids[to]}/task`, message: 'And?' }]);
      await new Promise((resolve) => setTimeout(resolve, 30));
      return messages.length > 150 ? 'Done.' : calls(['glob', { pattern: `none-${messages.length}` }]);
    };
    const { user, sent } = await team({ a: [[chatter('b')], { peers: true }], b: [[chatter('a')], { peers: true }] });
    for (const name of ['a', 'b']) ids[name] = (await user.ok(['task', name, 'go', '--background'])).stdout.trim();
    both.release();
    expect((await user.json(['run', 'wait', ids.a])).steps[0].denials[0].reason).toContain('reached its limit');
    await user.ok(['run', 'stop', ids.b]);
    expect(JSON.stringify(sent.a.at(-1).messages).match(/sent this/g)).toHaveLength(4);
  });
});
