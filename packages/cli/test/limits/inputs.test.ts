import { readFileSync, rmSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { DEFAULT_MAX_MESSAGE_BYTES } from '@agentclientprotocol/sdk';
import { STDIO_DEFAULT_MAX_BUFFER_SIZE } from '@modelcontextprotocol/server';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { MOST_STEPS, RUN_TEXT_LIMIT } from '../../../api/src/plan/size.ts';
import { INPUT_LIMIT } from '../../../api/src/task/inputs.ts';
import { LARGEST_REPLY } from '../../../core/src/model/http/event-stream.ts';
import { DEEPEST_MESSAGE } from '../../../core/src/model/json.ts';
import { LARGEST_RECORDING } from '../../../core/src/model/replay/recording.ts';
import { MOST_CALLS } from '../../../core/src/model/sdk/collect.ts';
import { DEEPEST_DATA } from '../../../core/src/nesting.ts';
import { INSTRUCTIONS_LIMIT } from '../../../core/src/project/instructions.ts';
import { DEPTH_LIMIT, DOCUMENT_LIMIT, EXPANDED_LIMIT } from '../../../core/src/store/document.ts';
import { LOG_LIMIT } from '../../../core/src/store/read.ts';
import { MOST_RULES } from '../../../core/src/tool-limits.ts';
import { MESSAGE_LIMIT } from '../../../remote/src/wire.ts';
import { LARGEST_REQUEST } from '../../../runner/src/control/protocol.ts';
import { COMPILATION_MS, VALIDATION_MS } from '../../../runner/src/results/compile-schema.ts';
import { FRONTMATTER_LIMIT } from '../../../subagents/src/agent-files/frontmatter.ts';
import { MOST_ENTRIES } from '../../../subagents/src/agent-files/read.ts';
import { LONGEST_GLOB, MATCH_MS, MOST_STARS } from '../../../tools/src/policy/glob.ts';
import { LARGEST_CONFIG } from '../../../tools/src/secrets/git-config.ts';
import { LARGEST_MESSAGE } from '../../../tools/src/server-failure.ts';
import { LARGEST_BODY } from '../../../tools/src/web/request.ts';
import { MOST_WORDS, SCRIPT_LIMIT } from '../../src/script.ts';
import { calls, chatServer, frames } from '../harness/chat-server.ts';
import { newUser, REPOSITORY } from '../harness/user.ts';

const UNITS = { MiB: 2 ** 20, KiB: 1024, s: 1000 };
const KEY_FILE_LIMIT = UNITS.MiB;
const LONGEST_COMMAND = 100_000;
const EXACT_DIGITS = Math.floor(Math.log10(Number.MAX_SAFE_INTEGER));
const nested = (levels) => '['.repeat(levels) + ']'.repeat(levels);

async function ready(...replies) {
  const [user, server] = [newUser(), await chatServer(...replies, 'Done.')];
  user.agentOn(server.url);
  return { user, server };
}

test("the manual's figures are the code's", () => {
  const [, section] = readFileSync(join(REPOSITORY, 'docs/limits.md'), 'utf8').split('\n## ');
  const cells = [...section.matchAll(/^\| .+? \| (.+?) \|/gm)].slice(1);
  const figures = cells.map(([, cell]) =>
    [...cell.matchAll(/(\d[\d,]*)(?: (MiB|KiB|s)\b)?/g)].map(
      ([, n, unit]) => n.replaceAll(',', '') * (UNITS[unit] ?? 1),
    ),
  );
  expect(figures).toEqual([
    [DOCUMENT_LIMIT, DEPTH_LIMIT],
    [EXPANDED_LIMIT],
    [DOCUMENT_LIMIT, FRONTMATTER_LIMIT, MOST_ENTRIES],
    [INSTRUCTIONS_LIMIT],
    [KEY_FILE_LIMIT],
    [SCRIPT_LIMIT, MOST_WORDS],
    [INPUT_LIMIT],
    [MOST_STEPS, RUN_TEXT_LIMIT],
    [DEEPEST_DATA],
    [EXACT_DIGITS],
    [COMPILATION_MS, VALIDATION_MS],
    [MOST_RULES],
    [LONGEST_GLOB, MOST_STARS, MATCH_MS],
    [LARGEST_RECORDING, DEEPEST_MESSAGE],
    [LARGEST_REPLY, DEEPEST_MESSAGE, MOST_CALLS],
    [LONGEST_COMMAND],
    [LARGEST_CONFIG],
    [LARGEST_BODY],
    [STDIO_DEFAULT_MAX_BUFFER_SIZE],
    [LARGEST_MESSAGE],
    [DEFAULT_MAX_MESSAGE_BYTES],
    [LARGEST_REQUEST],
    [MESSAGE_LIMIT],
    [LOG_LIMIT],
  ]);
});

const ALIASED = `agent: agent\nname: &t ${'x'.repeat(UNITS.MiB)}\ntasks:\n${'- task: *t\n'.repeat(64)}`;

test.each([
  ['a command of too many words', `set ${'a '.repeat(MOST_WORDS)}`, '--script f', 'more than 10000 words'],
  ['a word of megabytes', '語'.repeat(5 * UNITS.MiB), '--script f', 'Unknown command'],
  ['too many items', 'a\n'.repeat(MOST_STEPS + 1), 'task agent {item} --each f', 'at most 100000 steps'],
  ['too much text', 'a\n'.repeat(9000), `task agent ${'x'.repeat(30_000)}{item} --each f`, 'more than 256 MiB'],
  ['a deep item', nested(DEEPEST_DATA + 1), 'task agent {item.0} --each f', 'line 1: A JSON value nests deeper'],
  ['aliases of a long text', ALIASED, 'task --plan f', 'repeats itself too often'],
  ['a circle of references', { anyOf: [{ $ref: '#' }] }, 'task agent Go --output-schema f', 'in a circle'],
  ['too many rules', { agent: 'agent', task: 'Go', deny: Array(MOST_RULES + 1).fill('ls') }, 'task --plan f', '10000'],
  ['a long glob', '', `task agent Go --deny read(*${'a'.repeat(LONGEST_GLOB)})`, 'longer than 4096'],
])('%s is refused in a line or two, before any model call', async (_, content, command, cause) => {
  const { user, server } = await ready();
  user.write('f', content);
  const { exitCode, stderr } = await user.run(command.split(' '));
  expect({ exitCode, stderr: stderr.slice(0, 1000) }).toEqual({ exitCode: 2, stderr });
  expect(stderr).toContain(cause);
  expect(server.requests).toEqual([]);
});

test('a key file past its limit is refused', async () => {
  const { user, server } = await ready();
  user.agentOn(server.url, { 'auth-keyfile': user.write('key', 'k'.repeat(KEY_FILE_LIMIT + 1)) });
  expect((await user.run(['task', 'agent', 'Go'])).stderr).toContain('limit of 1 MiB');
});

test("a setting that couldn't be read back is not stored", async () => {
  const user = newUser();
  const { exitCode, stderr } = await user.run(['set', 'modelparam', 'x', nested(DEPTH_LIMIT)]);
  expect({ exitCode, stderr }).toEqual({ exitCode: 2, stderr: expect.stringContaining('was not saved') });
  await user.ok(['set']);
});

test("a pipe in place of a stored file is refused, and so is a run's file that is too large", async () => {
  const { user } = await ready();
  const summary = join(user.store, 'runs', (await user.task()).record.runId, 'run.json');
  truncateSync(summary, LOG_LIMIT + 1);
  expect((await user.run(['run', 'status', 'last'])).stderr).toContain('limit of 2047 MiB');
  for (const [path, ...command] of [
    [summary, 'run', 'status', 'last'],
    [join(user.store, 'profiles/p.json'), 'profile', 'show', 'p'],
    [join(user.store, 'settings.json'), 'set'],
  ]) {
    rmSync(path, { force: true });
    await execa('mkfifo', [path]);
    expect(await user.run(command)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('it is a pipe') });
  }
});

test('a model is told of a call that is past a limit, and data just within one is kept', async () => {
  const data = (levels) => `{"a":${nested(levels - 1)}}`;
  const { user, server } = await ready(
    calls(['bash', { command: ':'.repeat(LONGEST_COMMAND + 1) }], ['submit', data(50_000)]),
    calls(['submit', data(DEEPEST_DATA)]),
  );
  const { record } = await user.task(['--no-sandbox', '--output-schema', user.write('schema', { type: 'object' })]);
  expect(server.toolResults()).toEqual(
    ['over 100000 bytes', 'deeper than 256'].map((cause) => expect.stringContaining(cause)),
  );
  expect(record).toMatchObject({ exitCode: 0, output: data(DEEPEST_DATA) });
});

test.each([
  ['up to 512 levels', frames(`data: {"choices":[{"delta":{"reasoning_details":[{"a":${nested(50_000)}}]}}]}\n\n`)],
  ['more than 2000 tool calls', calls(...Array(MOST_CALLS + 1).fill(['ls', {}]))],
])('a reply past a limit is malformed: %s', async (cause, reply) => {
  const { user, server } = await ready(reply);
  user.agentOn(server.url, { retries: 1 });
  const { record } = await user.task();
  expect(record).toMatchObject({
    exitCode: 4,
    failure: { kind: 'malformed_reply', message: expect.stringContaining(cause) },
  });
});
