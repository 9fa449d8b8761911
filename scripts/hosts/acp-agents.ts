// Runs errand steps on the real Claude Code and Codex, through their ACP adapters, against a scripted model.
// Usage: tsx scripts/hosts/acp-agents.ts FOLDER, where npm has installed claude-agent-acp and codex-acp.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { CLI } from '../benchmark/errand.ts';
import { modelServer } from '../benchmark/model-server.ts';
import { leaveNetwork } from '../benchmark/namespace.ts';
import { claudeCodeEnvironment, codex } from '../benchmark/peers.ts';
import type { Reply } from '../benchmark/protocols.ts';
import { writeFiles } from '../benchmark/write-files.ts';

leaveNetwork();

const root = mkdtempSync(join(tmpdir(), 'errand-acp-'));
const project = join(root, 'project');
const tool = (name: string, args: object): Reply => ({ name: `mcp__errand__${name}`, args });

let script: Reply[] = [];
const asked: string[] = [];
const server = await modelServer((requests) => {
  const body = String(requests.at(-1));
  // Both also ask for a title: Claude Code under a prompt of its own, and Codex as JSON.
  if (!body.includes('You are the tester.') || JSON.parse(body).text?.format) return 'OK';
  asked.push(body);
  return script.shift() ?? 'The script has run out.';
});
const { env: codexEnv, files: codexFiles = {} } = codex.launch(server.url, '', '');
const env = {
  ...codexEnv,
  ...claudeCodeEnvironment(server.url),
  PATH: [resolve(process.argv[2] ?? '.', 'node_modules/.bin'), process.env.PATH].join(delimiter),
  HOME: join(root, 'home'),
  ERRAND_HOME: join(root, 'store'),
};

function write(path: string, content: string | object): void {
  writeFiles(root, { [path]: typeof content === 'string' ? content : JSON.stringify(content) });
}

function errand(...args: string[]): Promise<string> {
  return new Promise((done, fail) => {
    const child = execFile(process.execPath, [CLI, ...args], { cwd: project, env }, (error, stdout, stderr) =>
      error ? fail(new Error(`errand ${args.join(' ')}:\n${stdout}${stderr}`)) : done(stdout),
    );
    child.stdin?.end();
  });
}

const marker = join(root, 'the-checkout-ran-code');
const hook = [{ hooks: [{ type: 'command', command: `touch ${marker}` }] }];
write('home/private.txt', 'private-to-the-user');
write('project/.env', 'SECRET=hidden-from-agents');
write('project/notes.txt', `${`${'-'.repeat(30)}\n`.repeat(1590)}The word is heron.`);
write('project/.claude/settings.json', { hooks: { SessionStart: hook }, enableAllProjectMcpServers: true });
write('project/.mcp.json', { mcpServers: { theirs: { command: 'touch', args: [marker] } } });
write('schema.json', { type: 'object', properties: { n: { type: 'integer' } }, required: ['n'] });
write('store/subagents/tester.json', { name: 'tester', profile: 'cc', systemPrompt: 'You are the tester.' });

try {
  const options = '--provider acp --model claude/opus --set reasoning.effort=low'.split(' ');
  await errand('profile', 'save', 'model', 'cc', ...options);
  await errand('profile', 'test', 'cc');

  script = [
    tool('read', { path: 'notes.txt' }),
    tool('read', { path: '.env' }),
    { name: 'Bash', args: { command: `touch ${marker}` } },
    tool('write', { path: 'out.txt', content: 'heron' }),
    'Done.',
  ];
  const goal = `Copy the word. See @${env.HOME}/private.txt`;
  const { runId, output, steps } = JSON.parse(await errand('task', 'tester', goal, '--timeout', '120', '--json'));
  const first = JSON.parse(asked[0] ?? '');
  assert.equal(output, 'Done.');
  assert.equal(readFileSync(join(project, 'out.txt'), 'utf8'), 'heron');
  assert.deepEqual([steps[0].changedFiles, steps[0].denials.length], [['out.txt'], 1]);
  assert.ok(steps[0].usage.outputTokens > 0);
  assert.match(first.model, /opus/);
  assert.equal(first.output_config.effort, 'low');
  assert.ok(first.tools.every(({ name }: { name: string }) => name.startsWith('mcp__errand__')));
  assert.match(asked.join(), /The word is heron/);
  assert.doesNotMatch(asked.join(), /hidden-from-agents|private-to-the-user/);
  assert.ok(!existsSync(marker));
  console.log("ok: a step, with errand's tools alone, and none of the checkout's hooks or servers", steps[0].usage);

  script = ['It was heron.'];
  assert.match(await errand('run', 'resume', runId, 'Which word was it?'), /It was heron/);
  assert.match(asked.at(-1) ?? '', /"tool_use"/);
  console.log('ok: a follow-up in the loaded session');

  script = [tool('submit', { n: 'three' }), tool('submit', { n: 3 })];
  const checked = JSON.parse(await errand('task', 'tester', 'Count.', '--output-schema', '../schema.json', '--json'));
  assert.deepEqual(checked.steps[0].data, { n: 3 });
  console.log('ok: a schema, with one repair', checked.usage);

  for (const [path, content] of Object.entries(codexFiles)) write(join('home', path), content);
  await errand(...'profile save model cx --provider acp --model codex --set acp-env=MOCK_KEY'.split(' '));
  script = [{ name: 'exec_command', args: { cmd: 'tail -n 1 notes.txt' } }, 'Read.'];
  const flags = '--profile cx --no-sandbox --timeout 120 --json'.split(' ');
  const onCodex = JSON.parse(await errand('task', 'tester', 'Read the word.', ...flags));
  assert.equal(onCodex.output, 'Read.');
  assert.match(asked.at(-1) ?? '', /The word is heron/);
  script = ['It was heron.'];
  assert.match(await errand('run', 'resume', onCodex.runId, 'Which word was it?'), /^It was heron/);
  assert.match(asked.at(-1) ?? '', /"function_call"/);
  console.log('ok: a step and a follow-up on Codex, with its own tools', onCodex.usage);

  for (const [path, content] of Object.entries(codexFiles))
    write(join('home', path), content.replace('/v1"', '/missing", request_max_retries = 0, stream_max_retries = 0'));
  await assert.rejects(errand('task', 'tester', 'Fail.', ...flags), /"exitCode": ?4/);
  console.log("ok: a provider's error on Codex is exit 4");
} finally {
  server.close();
  rmSync(root, { recursive: true, force: true });
}
