import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { approve, issuerServer } from '../auth/issuer.ts';
import { hasTerminal, onTerminal } from '../harness/terminal.ts';
import { isSkipped as lacksRedis, started, until } from '../remote/network.ts';
import { ENDLESS, FIXED } from './outside.ts';
import { FIRST_STEPS } from './reader.ts';
import { expectSuccess } from './steps.ts';

/** What the reader puts for each placeholder. Of those that fit a line, the first counts. */
const VALUES = [
  [/modelparam/, { NAME: 'top_p', VALUE: '0.9' }],
  [/^errand set/, { KEY: 'maxParallel', VALUE: '2', N: '40' }],
  [/^errand profile status/, { NAME: 'resilient' }],
  [/^errand profile/, { NAME: 'work', DIR: '~/.llxprt' }],
  [/^errand subagent/, { NAME: 'docs', PROFILE: 'work', ROLE: 'review', FILE: 'verdict.json' }],
  [/^errand auth/, { PROVIDER: 'anthropic', BUCKET: 'team2@company.com' }],
  [/^errand --script/, { FILE: 'first.errand' }],
  [
    /./,
    { ID: 'last', S: 'fix', FILE: 'review.yaml', AGENT: 'reviewer', GOAL: '"Go on."', MESSAGE: 'Hurry.', DAYS: '7' },
  ],
];

export const filled = (line) =>
  line.replace(/(?<= )[A-Z]+(?= |$)/g, (name) => {
    const value = VALUES.find(([pattern, values]) => pattern.test(line) && name in values)?.[1][name];
    if (!value) throw new Error(`${line}: give ${name} a value in VALUES.`);
    return value;
  });

const FIX = { id: 'fix', agent: 'fixer', task: 'Make the tests pass.' };
const AGENT_FILE = '---\nname: helper\ndescription: Helps.\n---\nBe brief.\n';

/** The files that the commands name. */
export const FILES = {
  'change.diff': '-old\n+new\n',
  'files.txt': 'src/sum.js\nREADME.md\n',
  'first.errand': FIRST_STEPS.join('\n'),
  'fix.json': { steps: [FIX] },
  'key.txt': 'key-0123456789\n',
  'prompt.md': 'You weigh designs.\n',
  'review.yaml': 'agent: reviewer\ntask: Review src/.\n',
  'verdict.json': { type: 'object' },
  '.claude/agents/helper.md': AGENT_FILE,
  '.errand/settings.json': { maxParallel: 2 },
  '../home/.claude/agents/helper.md': AGENT_FILE,
  '../home/.keys/openai': 'key-0123456789\n',
  '../home/.llxprt/profiles/old.json': { version: 1, provider: 'anthropic', model: 'claude-sonnet-4-6' },
  '../home/work/README.md': '',
};

const UNMERGED = 'errand task --plan fix.json --no-merge';
const INITIALIZE = JSON.stringify({
  jsonrpc: '2.0',
  id: 1,
  method: 'initialize',
  params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'host', version: '1' } },
});

/** The steps of the first case that fits a line, or else the line alone. */
const byCase = (cases) => (line) => cases.find(([pattern]) => pattern.test(line))?.[1](line) ?? [line];

/**
 * Where each command is run: in the first scene that `takes` it. `set` gives the steps that set the scene, and `steps`,
 * which puts a line between what it needs and what shows that it worked. Each line leaves the scene fit for any other.
 */
export const SCENES = [
  {
    name: 'steer a live run',
    takes: /^errand run (send|approve|deny|stop)/,
    set(reader) {
      let run = null;
      onTestFinished(() => run && reader.run(['run', 'stop', run.id]));
      const requests = () => {
        const folder = join(reader.store, 'runs', run.id);
        const logs = readdirSync(folder).filter((name) => name.endsWith('.jsonl'));
        return logs.flatMap((name) => readFileSync(join(folder, name), 'utf8').match(/"approval_request"/g) ?? []);
      };
      async function untilAsked() {
        const args = ['task', 'orchestrator', ENDLESS, '--permissions', 'ask', '--background'];
        run ??= { id: (await reader.ok(args)).stdout.trim(), answered: 0 };
        await until(() => requests().length > run.answered);
      }
      const steps = byCase([
        [/approve|deny/, (line) => [untilAsked, line, () => run.answered++]],
        [/stop.*--step/, (line) => [untilAsked, line, 'errand run stop last', () => (run = null)]],
        [/stop/, (line) => [untilAsked, line, () => (run = null)]],
        [/send/, (line) => [untilAsked, line]],
      ]);
      return { first: ['errand subagent init work'], steps };
    },
  },
  {
    name: "merge or take back a run's changes",
    takes: /^errand (run (apply|undo|diff .*git apply)|worktrees|task .*--isolated)/,
    set(reader) {
      const broken = reader.read('src/sum.js');
      const mine = broken.replace('-', '*');
      const leaves = (text) => () => {
        expect(reader.read('src/sum.js')).toBe(text);
        reader.write('src/sum.js', broken);
      };
      const isPruned = '[ -z "$(git for-each-ref refs/errand)" ]';
      const steps = byCase([
        [/--background/, (line) => [line, 'errand run wait last', leaves(FIXED)]],
        [/undo/, (line) => ['errand task --plan fix.json', line, leaves(broken)]],
        [/git apply -R/, (line) => ['errand task --plan fix.json --isolated', line, leaves(broken)]],
        [/--settled/, (line) => [UNMERGED, () => reader.write('src/sum.js', mine), line, leaves(mine)]],
        [/apply/, (line) => [UNMERGED, line, leaves(FIXED)]],
        [/--prune/, (line) => [UNMERGED, line, isPruned]],
      ]);
      return { steps };
    },
  },
  {
    name: 'start a run or read its record',
    takes: /^errand (run|task) /,
    set() {
      const review = 'errand task reviewer "Review src/."';
      const steps = byCase([
        [/--step fix|run diff/, (line) => ['errand task --plan fix.json', line]],
        [/resume last( --|$)/, (line) => ['errand task --plan fix.json --max-turns 1 || [ $? = 3 ]', line]],
        [/ last/, (line) => [review, line]],
      ]);
      return { first: ['errand subagent init work'], steps };
    },
  },
  {
    name: 'use a queue',
    takes: /^errand worker/,
    isSkipped: lacksRedis,
    async set(reader) {
      await reader.withQueue();
      const serve = (line) => async () => {
        const { child } = await started(reader.shell(`cd && exec ${line}`), 'is ready');
        child.kill('SIGTERM');
        expectSuccess(await child, line);
      };
      const steps = (quoted) => {
        const line = quoted.replace(/redis:\S+/, reader.env.ERRAND_QUEUE).replace('/srv/', '~/');
        return [/^errand worker list/.test(line) ? line : serve(line)];
      };
      return { steps };
    },
  },
  {
    name: 'serve an MCP host',
    takes: /^errand mcp/,
    set(reader) {
      reader.env.workspaceFolder = reader.project;
      const steps = (line) => [
        async () => {
          const server = reader.shell(`exec ${line}`, { stdin: 'pipe' });
          server.stdin.write(`${INITIALIZE}\n`);
          await started(server, '"serverInfo"');
          server.stdin.end();
          expectSuccess(await server, line);
        },
      ];
      return { steps };
    },
  },
  {
    name: 'store keys and logins',
    takes: /^errand (auth|key)\b|^errand profile save .*@/,
    async set(reader) {
      const issuer = await issuerServer();
      reader.mayReach(new URL(issuer.url).port);
      const inBrowser = (line) => async () => {
        const ours = line.replace(/--issuer \S+ --client-id \S+/, `--issuer ${issuer.url} --client-id cli`);
        expectSuccess(await approve(reader.shell(`exec ${ours}`)), line);
        expect(issuer.grants.pop()).toBe('authorization_code');
      };
      const withKey = (line) => `${line} < key.txt`;
      const steps = byCase([
        [/--issuer/, (line) => [inBrowser(line)]],
        [/ login |^errand key( save \w+)?$/, (line) => [withKey(line)]],
        [/key delete/, (line) => ['errand key none', line]],
        [/profile save/, (line) => ['errand provider anthropic', 'errand model claude-sonnet-4-6', line]],
      ]);
      return { first: [1, 2].map((n) => withKey(`errand auth anthropic login team${n}@company.com`)), steps };
    },
  },
  {
    name: 'belong to the prompt',
    takes: /^errand quit/,
    isSkipped: !hasTerminal,
    set: (reader) => ({
      steps: (line) => [
        async () => {
          const terminal = onTerminal(reader, []);
          await terminal.answer('errand> ', `${line.replace('errand ', '/')}\r`);
          expect(await terminal.exitCode()).toBe(0);
        },
      ],
    }),
  },
  {
    name: 'need a store with nothing else in it',
    takes: /^errand (doctor|profile delete)/,
    set() {
      const unused = ['errand subagent delete reviewer', 'errand subagent delete fixer'];
      return { steps: byCase([[/delete/, (line) => [...unused, line, ...FIRST_STEPS]]]) };
    },
  },
  {
    name: 'keep profiles, subagents and settings',
    takes: /./,
    set(reader) {
      const saved = [
        ...FIRST_STEPS,
        'errand profile save model fast --provider anthropic --model claude-haiku-4-5',
        'errand profile save model local --provider ollama --model qwen3',
        'errand profile save loadbalancer resilient failover work fast',
        'errand subagent save docs work auto "Writes documentation."',
        'errand subagent team cheap fast',
      ];
      reader.env.EDITOR = 'echo >>';
      const steps = byCase([
        [/delete|subagent save docs/, (line) => [line, ...saved]],
        [/^errand (model|baseurl|keyfile|set)/, (line) => ['errand profile load work', line]],
      ]);
      return { first: saved, steps };
    },
  },
];
