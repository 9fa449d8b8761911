import { toolsWithin, UsageError } from '@errand/core';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { FOREIGN_FORMATS, readAgentFile, subagentToolLimit, writeAgentFile } from '../src/index.ts';

const SEEDED = { seed: 7, numRuns: 150 };
const read = (head, path = 'a.md') => readAgentFile(`---\n${head}\n---\nPrompt.\n`, path);
const access = async (head, path) => {
  const { name, description, systemPrompt, ...rest } = (await read(head, path)).subagent;
  return rest;
};
const CHANGES = ['write', 'edit', 'delete', 'move'];

describe('access', () => {
  test.each([
    ['name: a', {}],
    ['tools: Read, Grep,Glob', { tools: ['read', 'grep', 'glob'] }],
    ['tools: Read Bash(git diff:*)', { tools: ['read', 'bash(git diff *)'] }],
    ['tools: All except Bash', { tools: [] }],
    ['tools: Bash(*)', { tools: ['bash'] }],
    ['hooks:\n  pre: echo start', {}],
    ['tools: []', { tools: [] }],
    ['tools:', { tools: [] }],
    ['tools: *', {}],
    ['tools:Read', { tools: ['read'] }],
    ['tools: Read, Bash(rm', { tools: ['read'] }],
    ['allowed-tools: Read', { tools: ['read'] }],
    ['allowed-tools: Read, Bash\ntools: Bash(ls:*), Grep', { tools: ['bash(ls *)'] }],
    ['tools: [Read, Agent(a, b)]', { tools: ['read'], subagents: ['a', 'b'] }],
    ['tools: Task', { tools: [], subagents: '*' }],
    ['tools: Task\ndisallowedTools: Agent(a)', { tools: [] }],
    ['tools: WebFetch(domain:a.test), Edit(/docs/**)', { tools: ['fetch_url(a.test)', 'edit(./docs/**)'] }],
    ['disallowedTools: Write, Edit', { deny: ['write', 'delete', 'move', 'edit'] }],
    ['disallowedTools: Bash(rm, NotebookEdit', { deny: ['bash'] }],
    ['permissionMode: plan', { permissions: 'read-only' }],
    ['permissionMode: bypassPermissions', {}],
    ['readonly: true', { permissions: 'read-only' }],
    ['tools: [grep_search, mcp_*, mcp_git_*, mcp_a_b_c]', { tools: ['grep', 'mcp__*', 'mcp__git', 'mcp__a__b_c'] }],
    ['tools: [search/codebase, a.b/*, git/log]', { tools: ['read', 'glob', 'grep', 'mcp__a_b', 'mcp__git__log'] }],
    ['tools: read, find, ls', { tools: ['read', 'glob', 'ls'] }],
    ['tools:\n  write: false\n  edit: true\n  bash: false', { deny: [...CHANGES, 'bash'] }],
    ['tools:\n  "*": false\n  read: true', { tools: ['read'] }],
    ['permission:\n  "web*": deny\n  bash: ask', { deny: ['fetch_url', 'web_search', 'bash'] }],
    ['permission:\n  bash:\n    "git push *": deny', { deny: ['bash(git push *)'] }],
    [
      'permission:\n  edit: deny\n  bash:\n    "*": deny\n    "git log *": allow',
      { tools: ['read', 'ls', 'glob', 'grep', 'bash(git log *)'] },
    ],
    ['permission:\n  "*": deny\n  bash:\n    "ls *": allow\n    "*": deny', { tools: [] }],
    ['tools: |\n  Read\n  Grep', { tools: ['read', 'grep'] }],
    [`tools: '["Read", "Grep"]'`, { tools: ['read', 'grep'] }],
    ['tools: Bash(git add:*, git log:*)', { tools: ['bash(git add *)', 'bash(git log *)'] }],
    ['tools: Bash(cut -d, *)', { tools: ['bash(cut -d, *)'] }],
    ['disallowedTools: Bash(rm:*, sudo:*)', { deny: ['bash(rm *)', 'bash(sudo *)'] }],
    ['disallowedTools: Read(a, *.{b,c})', { deny: ['read(a, *.{b,c})', 'read(a)', 'read(*.{b,c})'] }],
    ['disallowedTools: all', { tools: [], deny: expect.any(Array) }],
    ['disallowedTools: [execute_command, write_to_file]', { deny: ['bash', 'write', 'delete', 'move'] }],
    ['tools:\n  github_*: false', { deny: ['mcp__github'] }],
    ['permission:\n  external_directory: deny', { permissions: 'workspace' }],
    ['permission:\nbash: deny', { deny: ['bash'] }],
    ['bash:\n  "rm *": deny', { deny: ['bash'] }],
    ['network: false', { deny: ['fetch_url', 'web_search'] }],
    ['agent: build\nproactive: false', {}],
    ['writable: false', { permissions: 'read-only' }],
    ['mode: plan', { permissions: 'read-only' }],
    ['mode: subagent\ncategory: plan', {}],
    ['capabilities:\n  allowed_tools: [Read]', { tools: [] }],
    ['constraints:\n  files:\n    forbidden_paths: [secrets]', { tools: [] }],
    ['capabilities: [tools, review]\noptions:\n  toolChoice: auto', {}],
    ['blocked_paths: [secrets]', { tools: [] }],
    ['tols: Read', { tools: [] }],
    ['hooks:\n  PreToolUse:\n    - matcher: Bash\n      hooks: [{command: ./guard}]', { deny: ['bash'] }],
    ['hooks:\n  PreToolUse:\n    - matcher: "B.*"', { tools: [] }],
    ['hooks:\n  Stop:\n    - command: ./tidy', {}],
    ['mcpServers: [git]', { mcpServers: ['git'] }],
    ['mcpServers:\n  git: {command: x}', {}],
    ['steps: 5\ntimeout_mins: 2\nisolation: worktree', { maxTurns: 5, timeoutSeconds: 120, isolated: true }],
    ['model: [Big (x), Small]', { model: 'Big (x)' }],
    ['model: inherit', {}],
  ])('%j', async (head, expected) => expect(await access(head)).toEqual(expected));

  test.each(['disable: true', 'enabled: false', 'enabled: false\ndisable: false'])('%j disables it', async (head) =>
    expect((await read(head)).disabled).toBe(true),
  );

  test.each([
    ['disallowedTools: Teleport', 'the ban on Teleport'],
    ['permission:\n  task:\n    "*": allow\n    deploy: deny', '"deploy"'],
  ])('%j is reported', async (head, text) =>
    expect((await read(head)).remarks).toMatchObject([{ message: expect.stringContaining(text) }]),
  );

  test("Copilot's edit also creates files, and its file name is the id", async () => {
    expect(await read('name: C# Expert\ntools: [edit]', 'cs.agent.md')).toMatchObject({
      name: 'cs',
      title: 'C# Expert',
      subagent: { tools: ['write', 'edit'] },
    });
  });

  test("Codex's sandbox is a mode", async () => {
    const text = 'name = "a"\nsandbox_mode = "read-only"\ndeveloper_instructions = """\nLook.\n"""\n';
    expect((await readAgentFile(text, 'a.toml')).subagent).toEqual({
      name: 'a',
      systemPrompt: 'Look.',
      permissions: 'read-only',
    });
  });
});

describe('syntax', () => {
  test('an unquoted description may hold colons and run on', async () => {
    const description = 'Use it. Examples: one\n\n<example>\nContext: a bug\nSteps: two\nuser: "Fix: it"\n</example>';
    expect((await read(`description: ${description}\ntools: Read`)).subagent).toMatchObject({
      description,
      tools: ['read'],
    });
  });

  test('a file with no frontmatter is all prompt, under its own name', async () => {
    const systemPrompt = '# Helper\n\n---\n\n${HOME} {{x}}';
    expect((await readAgentFile(systemPrompt, 'My Helper.md')).subagent).toEqual({ name: 'my-helper', systemPrompt });
  });

  test.each([
    ['---\nname: a\ntools: [Read\n---\nP', 3],
    ['---\ntools: Read\ntools: Bash\n---\nP', 3],
    ['---\ndescription: a: b\n  tools: Read\n---\nP', 3],
    ['---\nname: a\ntools = Read\n---\nP', 3],
    ['---\ndescription: a: b\nallowed tools: Read\n---\nP', 3],
    ['---\ndescription: a: b\ntools.deny: Bash\n---\nP', 3],
    ['---\ndescription: a: b\ntools：Read\n---\nP', 3],
    ['---\ndescription: a: b\nbash: false\n---\nP', 3],
    ['---\ntools: Read\nP', 1],
    ['---\ndescription: a\n---\nmore\ntools: Read\n---\nP', 5],
    ['# Title\n---\ntools: Read\n---\nP', 3],
    ['---\ndisallowedTools: Bsah\n---\nP', 2],
    ['---\npermissionMode: planning\n---\nP', 2],
    ['---\nmaxTurns: many\n---\nP', 2],
    ['---\ntools: &a [*a]\n---\nP', 2],
  ])('%j fails at line %i', (text, line) => expect(readAgentFile(text, 'a.md')).rejects.toThrow(`a.md, line ${line}:`));

  test('whatever the description, line ends and start, the tools hold or the file fails', async () => {
    const piece = fc.constantFrom(...`a|: |\n|"|'|#|[|{|*|&|>|-| |\t|user: |\n  |!|%`.split('|'), '|');
    const prose = fc.array(piece, { maxLength: 12 }).map((pieces) => pieces.join(''));
    const start = fc.constantFrom('', '\uFEFF', '\n\n');
    await fc.assert(
      fc.asyncProperty(prose, start, fc.constantFrom('\n', '\r\n'), async (description, before, end) => {
        const text = `${before}---\ndescription: ${description}\ntools: Read\nmodel: "m"\n---\nP`.replaceAll('\n', end);
        const outcome = await readAgentFile(text, 'a.md').catch((error) => error);
        if (outcome instanceof Error) expect(outcome).toBeInstanceOf(UsageError);
        else expect(outcome.subagent).toMatchObject({ tools: ['read'], systemPrompt: 'P' });
      }),
      { ...SEEDED, numRuns: 1000 },
    );
  });
});

describe('export', () => {
  const prose = fc.stringMatching(/^[a-z][a-z:#"'\n\\${} -]{0,30}[a-z]$/);
  const rules = ['read', 'ls', 'glob', 'grep', 'write', 'edit', 'bash(git diff *)', 'fetch_url', 'mcp__git'];
  const subagents = fc.record(
    {
      systemPrompt: prose,
      description: prose,
      tools: fc.subarray([...rules, 'bash']),
      deny: fc.subarray(['bash(git push *)', 'read(.env)', 'write', 'grep', 'bash'], { minLength: 1 }),
      permissions: fc.constantFrom('read-only', 'ask'),
    },
    { requiredKeys: ['systemPrompt', 'description'] },
  );
  const again = async (subagent, format) =>
    (await readAgentFile((await writeAgentFile('a', subagent, format)).text, 'a', format)).subagent;
  const usable = (subagent) =>
    toolsWithin([{ ...subagentToolLimit('', subagent), disabled: subagent.deny }]).filter(
      (tool) => !['read-only', 'ask'].includes(subagent.permissions) || !CHANGES.includes(tool),
    );

  test.each(FOREIGN_FORMATS)('%s keeps the text, never widens, and is stable once read', (format) =>
    fc.assert(
      fc.asyncProperty(subagents, async (subagent) => {
        const once = await again(subagent, format).catch((error) => error);
        if (once instanceof Error) return void expect(once.message).toContain("can't hold");
        expect(once).toMatchObject({ systemPrompt: subagent.systemPrompt, description: subagent.description });
        expect(await again(once, format)).toEqual(once);
        // Codex has no tools for files, so its shell stands for them.
        if (format === 'codex') return;
        const kin = usable(subagent).includes('write') ? ['delete', 'move'] : [];
        expect([...usable(subagent), ...kin]).toEqual(expect.arrayContaining(usable(once)));
        for (const rule of subagent.deny?.filter((one) => one.includes('(')) ?? [])
          if (usable(once).includes(rule.split('(')[0])) expect(once.deny).toContain(rule);
        if (subagent.tools && !subagent.tools.includes('bash')) expect(once.tools).not.toContain('bash');
      }),
      SEEDED,
    ),
  );

  test('a limit that the format has no place for is refused', () =>
    expect(writeAgentFile('a', { systemPrompt: 'P', maxCost: 1 }, 'claude')).rejects.toThrow('"maxCost"'));
});
