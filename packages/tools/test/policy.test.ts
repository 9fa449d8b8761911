import { MODES } from '@errand/core';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bannedBy, decide } from '../src/policy/decide.ts';
import { buildPolicy } from '../src/policy/policy.ts';
import { shellAction } from '../src/policy/shell-action.ts';

const cwd = '/work/app';
const path = (tool, name, zone = 'workspace', hiddenRoot = undefined) => ({
  kind: 'path',
  tool,
  path: name.startsWith('/') ? name : `${cwd}/${name}`,
  zone,
  hiddenRoot,
});
const host = (name, isPrivate = false, port = 443) => ({
  kind: 'host',
  tool: 'fetch_url',
  host: name,
  port,
  isPrivate,
});
const call = (tool, readOnly) => ({ kind: 'call', tool, readOnly });
const policyOf = (user, narrowing = [], toolLimits = []) =>
  buildPolicy({ cwd, granted: [{ source: 'user', ...user }], narrowing, toolLimits });
const decision = async (user, action) => decide(await policyOf(user), action).decision;

test.each([
  [path('read', 'a'), 'allow allow allow allow'],
  [path('edit', 'a'), 'deny ask allow allow'],
  [path('read', '/etc/hosts', 'outside'), 'deny deny deny allow'],
  [path('read', '.env', 'hidden'), 'deny deny deny allow'],
  [path('read', '.git/HEAD', 'protected'), 'allow allow allow allow'],
  [path('write', '.git/config', 'protected'), 'deny deny deny allow'],
  [shellAction('ls'), 'allow ask allow allow'],
  [host('example.com'), 'allow ask allow allow'],
  [host('localhost', true), 'deny deny deny deny'],
  [call('mcp__a__get', true), 'allow ask allow allow'],
  [call('mcp__a__put', false), 'deny ask allow allow'],
])('by mode, from read-only to full, %j is %s', async (action, expected) => {
  expect((await Promise.all(MODES.map((mode) => decision({ mode }, action)))).join(' ')).toBe(expected);
});

describe('rules', () => {
  test.each([
    ['write(docs/**)', path('move', 'docs/a/b.md'), 'allow'],
    ['write(docs/**)', path('delete', 'docs-old/b.md'), 'ask'],
    ['write(docs/**)', path('write', 'src/docs/b.md'), 'ask'],
    ['write(*.md)', path('edit', 'src/b.md'), 'allow'],
    ['write(./app/(shop)/*.ts)', path('edit', 'app/(shop)/b.ts'), 'allow'],
    ['write(**)', path('write', '/work/other', 'outside'), 'deny'],
    ['write(.git/**)', path('write', '.git/config', 'protected'), 'deny'],
    ['read(../lib/**)', path('grep', '/work/lib/a', 'outside'), 'allow'],
    ['read', path('read', '/work/lib/a', 'outside'), 'deny'],
    ['read(.env)', path('read', '.env', 'hidden'), 'allow'],
    ['read(.env*)', path('read', 'src/.env.local', 'hidden'), 'allow'],
    ['read(src/**)', path('read', 'src/.env', 'hidden'), 'deny'],
    ['read(**)', path('read', '.env', 'hidden'), 'deny'],
    ['read(/home/me/.aws/**)', path('read', '/home/me/.aws/config', 'hidden', '/home/me/.aws'), 'allow'],
    ['fetch_url(example.com)', host('example.com.'), 'allow'],
    ['fetch_url(example.com)', host('evil-example.com'), 'ask'],
    ['fetch_url(example.com)', host('a.example.com'), 'ask'],
    ['fetch_url(*.example.com)', host('a.example.com'), 'allow'],
    ['fetch_url(localhost:8080)', host('localhost', true, 8080), 'allow'],
    ['fetch_url(localhost:8080)', host('localhost', true, 22), 'deny'],
    ['fetch_url(*)', host('localhost', true), 'deny'],
    ['mcp__a', call('mcp__a__put', false), 'allow'],
    ['mcp__a', call('mcp__ab__put', false), 'ask'],
  ])('in ask mode with %s allowed, %j is %s', async (rule, action, expected) => {
    expect(await decision({ mode: 'ask', allow: [rule] }, action)).toBe(expected);
  });

  test.each([
    ['write', path('delete', 'a')],
    ['write(docs)', path('edit', 'DOCS/a')],
    ['read(secrets/**)', { ...path('grep', 'elsewhere/a'), asked: `${cwd}/secrets/a` }],
    ['fetch_url(example.com)', host('a.example.com')],
    ['bash(rm', shellAction('ls')],
  ])('denying %s wins over an allow and over full, for %j', async (rule, action) => {
    expect(await decision({ mode: 'full', allow: [action.tool], deny: [rule] }, action)).toBe('deny');
  });
});

describe('shell commands', () => {
  const allowing = { mode: 'ask', allow: ['bash(git diff *)', 'Bash(npm test:*)', 'ShellTool(wc)'] };

  test.each([
    'git diff',
    'git  diff "a b"',
    'git diff | wc -l && npm test 2>&1',
    '(git diff $(wc -l <a)) >/dev/null',
    'git diff "; rm x"',
  ])('%j is allowed', async (command) => {
    expect(await decision(allowing, shellAction(command))).toBe('allow');
  });

  test.each([
    'git difftool',
    'git diff; rm x',
    'git diff\nrm x',
    'git diff & rm x',
    'git diff | sh',
    'git diff $(rm x)',
    'git diff "`rm x`"',
    'git diff <(rm x)',
    'git diff > x',
    'PATH=. git diff',
    'PATH=.; git diff',
    'wc <<E\n$(rm x)\nE',
    'wc ${x:-$(rm x)}',
    'wc() { git diff; }; wc',
    '$X diff',
    'git diff "',
    'wc </dev/tcp/localhost/1',
    './git diff',
  ])('%j is not', async (command) => {
    expect(await decision(allowing, shellAction(command))).toBe('ask');
  });

  test.each([
    'rm x',
    'ls && rm x',
    '/bin/rm x',
    '"r"m x',
    '\\rm x',
    'A=1 rm x',
    'env A=1 rm x',
    'ls | xargs -0 rm',
    'find . -exec rm {} +',
    'sh -c "ls; rm x"',
    'eval rm x',
    'echo $(rm x)',
    'if true; then rm x; fi',
    '$X x',
    'r{m,} x',
    '/bin/r? x',
    'echo rm x | sh',
  ])('%j is caught by a rule against rm', async (command) => {
    expect(await decision({ deny: ['bash(rm *)'] }, shellAction(command))).toBe('deny');
  });

  test.each(['echo rm x', 'git rm x', 'rmdir x', 'bash test.sh', '[ -f x ] && ls *.js'])(
    '%j is not caught by it',
    async (command) => {
      expect(await decision({ deny: ['bash(rm *)'] }, shellAction(command))).toBe('allow');
    },
  );

  test('joining allowed commands to a forbidden one never passes', async () => {
    const policy = await policyOf(allowing);
    const joins = fc.constantFrom(
      ...[' ; ', ' && ', ' || ', ' | ', ' & ', '\n'].map((join) => (a, b) => a + join + b),
      (a, b) => `wc "$( ${a} )" <( ${b} )`,
      (a, b) => `{ ${a}; } | ( ${b} )`,
    );
    const step = fc.tuple(joins, fc.constantFrom('git diff a', 'npm test', "wc '#'"), fc.boolean());
    const wrap = (inner, steps) =>
      steps.reduce((line, [join, other, first]) => (first ? join(other, line) : join(line, other)), inner);
    fc.assert(
      fc.property(fc.array(step, { maxLength: 5 }), (steps) => {
        expect(decide(policy, shellAction(wrap('git diff', steps))).decision).toBe('allow');
        expect(decide(policy, shellAction(wrap('curl x', steps))).decision).toBe('ask');
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

test('adding a restriction never allows more', async () => {
  const rules = fc.subarray([
    'read',
    'write',
    'bash',
    'fetch_url',
    'read(.env)',
    'read(/etc/**)',
    'write(docs/**)',
    'edit(*.ts)',
    'bash(git *)',
    'bash(rm *)',
    'fetch_url(localhost)',
    'mcp__a',
    'nonsense(',
  ]);
  const party = fc.record({
    source: fc.constant('party'),
    mode: fc.constantFrom(undefined, ...MODES),
    allow: rules,
    deny: rules.map((some) => some.slice(0, 1)),
  });
  const list = fc.record({
    source: fc.constant('list'),
    allowed: fc.option(rules, { nil: undefined }),
    disabled: rules.map((some) => some.slice(-1)),
  });
  const actions = [
    ...['read', 'edit', 'delete'].flatMap((tool) => [
      path(tool, 'docs/a.ts'),
      path(tool, 'b'),
      path(tool, '.env', 'hidden'),
      path(tool, '/etc/a', 'outside'),
      path(tool, '.git/a', 'protected'),
    ]),
    ...['git diff', 'git diff; rm a', '$X'].map((command) => shellAction(command)),
    host('example.com'),
    host('localhost', true),
    call('mcp__a__get', true),
    call('mcp__b__put', false),
  ];
  const rank = (policy, action) => ['deny', 'ask', 'allow'].indexOf(decide(policy, action).decision);
  await fc.assert(
    fc.asyncProperty(
      party,
      fc.array(party, { maxLength: 2 }),
      party,
      list,
      rules,
      async (user, others, added, limit, denied) => {
        const before = await policyOf(user, others);
        const afters = [
          await policyOf(user, [...others, added]),
          await policyOf(user, others, [limit]),
          await policyOf({ ...user, deny: [...user.deny, ...denied] }, others),
        ];
        for (const action of actions) {
          for (const after of afters) expect(rank(after, action)).toBeLessThanOrEqual(rank(before, action));
          if (bannedBy(before, action.tool)) expect(rank(before, action)).toBe(0);
        }
      },
    ),
    { seed: 1, numRuns: 200 },
  );
});

test("a subagent's narrower mode keeps the user's rules for reading, and not those for writing", async () => {
  const policy = await policyOf({ allow: ['read(.env)', 'write(docs)'] }, [{ source: 'subagent', mode: 'read-only' }]);
  expect(
    [path('read', '.env', 'hidden'), path('write', 'docs/a')].map((action) => decide(policy, action).decision),
  ).toEqual(['allow', 'deny']);
});
