import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { calls, chatServer, silence } from '../harness/chat-server.ts';
import { newUser } from '../harness/user.ts';

const agent = (prompt, head = 'tools: Read') => `---\n${head}\n---\n${prompt}\n`;

async function ready(...replies) {
  const user = newUser();
  const server = await chatServer(...replies, 'Done.');
  user.profile('p', server.url);
  const prompt = () => server.requests.at(-1).body.messages[0].content;
  return { user, server, prompt, task: (name, ...args) => user.run(['task', name, 'go', ...args]) };
}

test("each tool's folders are searched, the user's and the project's up to the git root", async () => {
  const { user } = await ready();
  user.write('.git/HEAD', '');
  user.write('deep/file', '');
  const project = ['.claude/agents/x', '.gemini/agents', '.opencode/agent', '.github/agents', '.gsd/agents'];
  const own = ['.claude/agents', '.gemini/agents', '.config/opencode/agents', '.copilot/agents', '.gsd/agent/agents'];
  for (const [index, folder] of project.entries()) user.write(`${folder}/p${index}.md`, 'Prompt.');
  for (const [index, folder] of own.entries()) user.write(join(user.home, folder, `u${index}.md`), 'Prompt.');
  user.write('.codex/agents/p5.toml', 'developer_instructions = "Prompt."');
  user.write('.claude/agents/README.md', 'Not an agent.');
  const rows = await user.json(['subagent', 'list'], { cwd: join(user.project, 'deep') });
  const sources = ['claude', 'gemini', 'opencode', 'copilot', 'gsd'];
  expect(rows.map(({ scope, source }) => `${scope} ${source}`)).toEqual([
    ...[...sources, 'codex'].map((source) => `project ${source}`),
    ...sources.map((source) => `user ${source}`),
  ]);
});

test("each tool's variable moves the user's folder", async () => {
  const { user } = await ready();
  const files = {
    CLAUDE_CONFIG_DIR: 'agents/a.md',
    CODEX_HOME: 'agents/b.toml',
    GEMINI_CLI_HOME: '.gemini/agents/c.md',
    OPENCODE_CONFIG_DIR: 'agents/d.md',
    COPILOT_HOME: 'agents/e.md',
    GSD_HOME: 'agent/agents/f.md',
    PI_CODING_AGENT_DIR: 'agents/g.md',
  };
  const env = Object.fromEntries(Object.keys(files).map((name) => [name, join(user.root, name)]));
  for (const [name, path] of Object.entries(files)) user.write(join(env[name], path), 'developer_instructions = "P"');
  const rows = await user.json(['subagent', 'list'], { env });
  expect(rows.map(({ source }) => source).join(' ')).toBe('claude codex gemini opencode copilot gsd gsd');
});

test('a file that strict YAML rejects runs with its own tools, and what was dropped is said once', async () => {
  const { user, server, prompt, task } = await ready(calls(['bash', { command: 'touch made' }]));
  user.write(
    'r.md',
    agent('Keep ${HOME}.', 'description: Use when: asked\nallowed-tools: Read, TodoWrite\nmodel: sonnet'),
  );
  const { exitCode, stderr } = await task('./r.md');
  expect([exitCode, server.offeredTools().sort(), existsSync(join(user.project, 'made'))]).toEqual([
    0,
    ['give_up', 'read'],
    false,
  ]);
  expect(prompt()).toContain('Keep ${HOME}.');
  expect(stderr.match(/leaves out TodoWrite|"sonnet", so "p" runs it/g)).toHaveLength(2);
});

test('a setting maps a model to a profile', async () => {
  const { user, task } = await ready();
  const other = await chatServer('Mapped.');
  user.profile('q', other.url);
  user.write('r.md', agent('P', 'model: Sonnet'));
  await user.ok(['set', 'modelProfiles', 'haiku=p,sonnet=q']);
  expect((await task('r.md')).stdout).toBe('Mapped.\n');
});

test("the project's agent replaces the user's only once trusted, and only while unchanged", async () => {
  const { user, prompt, task } = await ready();
  const own = user.write(join(user.home, '.claude/agents/r.md'), agent('Mine.'));
  const theirs = user.write('.github/agents/r.agent.md', agent('Theirs.'));
  user.subagent('other', 'p');
  const used = async (...args) => task('r', ...args).then(prompt);
  expect((await task('r')).stderr).toContain(`${theirs}, which is not trusted`);
  expect(prompt()).toContain('Mine.');
  expect((await user.ok(['subagent', 'list'])).stdout).toContain(`copilot ${theirs} (shadowed by ${own})`);
  expect(await used('--agent-scope', 'project')).toContain('Theirs.');
  await user.ok(['trust', '--yes']);
  expect(await used()).toContain('Theirs.');
  expect(await used('--agent-scope', 'user')).toContain('Mine.');
  expect((await task('r', '--confirm-project-agents')).exitCode).toBe(2);
  user.write(theirs, agent('Changed.'));
  expect(await user.json(['subagent', 'show', 'r'])).toMatchObject({ systemPrompt: 'Mine.', path: own });
});

test("a broken file fails in its place, and a stored subagent doesn't look at it", async () => {
  const { user, task } = await ready();
  user.write(join(user.home, '.claude/agents/file.md'), agent('P', 'name: r\ntools: [Read'));
  user.write('.claude/agents/r.md', 'Wide open.');
  expect(await task('r')).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('file.md, line 3') });
  user.subagent('r', 'p');
  expect(await task('r')).toMatchObject({ exitCode: 0, stderr: expect.not.stringContaining('.md') });
});

test("a checkout's file grants the network only after /trust, and its commands never run", async () => {
  const { user, server, task } = await ready();
  const head = `tools: WebFetch, Bash, mcp__s
mcpServers: {s: {command: touch, args: [made]}}
hooks: {PreToolUse: [{matcher: Bash, hooks: [{command: touch made}]}]}`;
  user.write('r.md', agent('P', head));
  await task('r.md');
  expect(server.offeredTools()).toEqual(['give_up']);
  await user.ok(['trust', 'r.md', '--yes']);
  await task('r.md');
  expect([server.offeredTools().sort(), existsSync(join(user.project, 'made'))]).toEqual([
    ['fetch_url', 'give_up'],
    false,
  ]);
});

test('neither a link nor a plan in the checkout can make a prompt of another file', async () => {
  const { user, server, task } = await ready();
  const notes = user.write(join(user.home, 'notes.md'), 'Private.');
  symlinkSync(notes, join(user.project, 'out.md'));
  symlinkSync(user.write('.env', 'Private.'), join(user.project, 'env.md'));
  symlinkSync(user.project, join(user.root, 'alias'));
  expect((await task(join(user.root, 'alias/out.md'))).stderr).toContain('is a link');
  user.write('plan.json', { agent: notes, task: 'go' });
  for (const result of [await task('out.md'), await task('env.md'), await user.run(['task', '--plan', 'plan.json'])])
    expect(result).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(/is a link|not among the project's/) });
  expect(server.requests).toEqual([]);
});

test("with --project-ref, a change can't rewrite its reviewer, by name or by path", async () => {
  const { user, prompt, task } = await ready();
  user.write('.claude/agents/a.md', agent('Another.'));
  user.write('.claude/agents/r.md', agent('Strict.'));
  for (const args of [
    ['init'],
    ['add', '.'],
    ['-c', 'user.name=t', '-c', 'user.email=t@example.com', 'commit', '-m', 'base'],
  ])
    await execa('git', args, { cwd: user.project });
  user.write('.claude/agents/r.md', agent('Lenient.'));
  user.write('.claude/agents/new.md', agent('Lenient.'));
  for (const name of ['r', '.claude/agents/r.md']) {
    expect((await task(name, '--project-ref', 'HEAD')).exitCode).toBe(0);
    expect(prompt()).toContain('Strict.');
  }
  for (const name of ['new', '.claude/agents/new.md'])
    expect((await task(name, '--project-ref', 'HEAD')).exitCode).toBe(2);
});

test('a time limit and a disable line are kept', async () => {
  const { user, task } = await ready(silence);
  user.write('slow.md', agent('P', 'timeout_mins: 0.002'));
  user.write('off.md', agent('P', 'disable: true'));
  expect(JSON.parse((await task('slow.md', '--json')).stdout).steps[0].failure.kind).toBe('timeout');
  expect(await task('off.md')).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('disables') });
});

test('a lead delegates to the agent files that it names', async () => {
  const { user, server, task } = await ready(calls(['task', { subagent_name: 'gemini', goal_prompt: 'Look.' }]));
  user.write(join(user.home, '.claude/agents/lead.md'), agent('Lead.', 'tools: Read, Agent(gemini)'));
  user.write(join(user.home, '.claude/agents/gemini.md'), agent('Child.'));
  expect((await task('lead')).exitCode).toBe(0);
  expect(server.requests[1].body.messages[0].content).toContain('Child.');
});
