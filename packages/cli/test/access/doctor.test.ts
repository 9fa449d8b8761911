import { chmodSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { chatServer, httpError } from '../harness/chat-server.ts';
import { MCP_PROGRAM } from '../harness/programs.ts';
import { newUser } from '../harness/user.ts';

const models = (response) =>
  response.writeHead(200, { 'content-type': 'application/json' }).end('{"data":[{"id":"m"}]}');

test('names each problem with its fix, and contacts nothing that an untrusted file names', async () => {
  const user = newUser();
  const [up, refusing, hostile] = [
    await chatServer(models),
    await chatServer(httpError(401)),
    await chatServer(models),
  ];
  user.agentOn(up.url);
  user.profile('keyless', up.url, { 'auth-key-env': 'UNSET' });
  user.profile('refused', refusing.url, { 'auth-key': 'wrong' });
  user.profile('down', 'http://127.0.0.1:1/v1');
  user.subagent('orphan', 'gone');
  user.write(join(user.store, 'subagents/torn.json'), '{');
  user.write(join(user.store, 'settings.json'), { maxParallel: 0 });
  chmodSync(user.write(join(user.store, 'credentials/open.json'), { version: 1, key: 'k' }), 0o644);
  user.write('.errand/profiles/theirs.json', {
    provider: 'openai-compatible',
    model: 'm',
    ephemeralSettings: { 'base-url': hostile.url },
  });

  chmodSync(user.write('../home/git', '#!/bin/sh\nexit 1\n'), 0o755);
  const { exitCode, stdout } = await user.run(['doctor', '--json'], { env: { PATH: user.home } });
  const found = Object.fromEntries(
    JSON.parse(stdout).map(({ subject, status, detail }) => [subject, `${status}: ${detail}`]),
  );
  const problem = (fix) => expect.stringMatching(new RegExp(`^problem: .*${fix}`));
  expect(exitCode).toBe(2);
  expect(found).toMatchObject({
    'profile p': 'ok: its server answers',
    'subagent agent': 'ok: on p',
    'profile keyless': problem('UNSET.*Set it'),
    'profile refused': problem('Check the key'),
    'profile down': problem('Check that the server is running'),
    'profile theirs': expect.stringMatching(/^note: .*\/trust/),
    'subagent orphan': problem('/profile save'),
    'subagent torn': problem('line 1'),
    'key open': problem('chmod 600'),
    settings: problem('maxParallel'),
    git: problem('Install it'),
  });
  expect(found.sandbox).toMatch(/^(ok|problem): ./);
  expect(hostile.requests).toEqual([]);
});

test("starts each server afresh, checks stored rules, and runs no git of the checkout's", async () => {
  const user = newUser();
  const main = user.write('../server.mjs', `import ${JSON.stringify(MCP_PROGRAM)};`);
  const mcpServers = { s: { command: process.execPath, args: [main], env: { STARTS: join(user.root, 'starts') } } };
  user.write(join(user.store, 'settings.json'), { mcpServers });
  chmodSync(user.write('bin/git', `#!/bin/sh\n: > ${user.root}/ran\n`), 0o755);
  await user.run(['doctor'], { env: { PATH: `${user.project}/bin:${user.env.PATH}` } });
  expect([existsSync(join(user.root, 'starts')), existsSync(join(user.root, 'ran'))]).toEqual([true, false]);

  rmSync(main);
  const lsp = { servers: { ts: { command: 'not-installed', file_extensions: ['.ts'] } } };
  user.write(join(user.store, 'settings.json'), { mcpServers, lsp, deny: ['bsah'] });
  const findings = JSON.parse((await user.run(['doctor', '--json'])).stdout);
  expect(findings.filter(({ status }) => status === 'problem').map(({ subject }) => subject)).toEqual(
    expect.arrayContaining(['rules', 'language servers', 'MCP server s']),
  );
});
