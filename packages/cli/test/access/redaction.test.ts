import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { calls, chatServer, httpError } from '../harness/chat-server.ts';
import { newUser } from '../harness/user.ts';

test('known keys reach neither the model, the output, the record nor a recording', async () => {
  const user = newUser();
  const keys = ['own', 'other', 'stored', 'filed', 'literal', 'header', 'signed', 'pat', 'ci'].map(
    (name) => `${name}-0123456789abcdef`,
  );
  const [own, other, stored, filed, literal, header, signed, pat, ci] = keys;
  const env = {
    MINE: own,
    THEIRS: other,
    TEAM: header,
    GITHUB_TOKEN: ci,
    OLLAMA_API_KEY: 'ollama',
    TOKEN_FILE: 'a/rather/long/path',
  };
  const server = await chatServer(
    { text: own, ...calls(['read', { path: 'notes' }], ['grep', { pattern: own }]) },
    httpError(400, { message: `Bad: ${ci}` }),
  );
  user.agentOn(server.url, { 'auth-key-env': 'MINE' });
  user.profile('a', server.url, {
    'auth-key-env': 'THEIRS',
    'custom-headers': { 'x-team': '${TEAM}', 'X-Signature': signed, 'X-GitHub-PAT': pat },
  });
  user.profile('b', server.url, { 'auth-keyfile': user.write('../key', `${filed}\n`), 'auth-key': literal });
  await user.ok(['key', 'save', 'k'], { input: stored });
  user.write('notes', `${keys.join('\n')}\nollama a/rather/long/path`);
  user.write('AGENTS.md', other);

  const { stdout, stderr } = await user.run(
    ['task', 'agent', `Use ${own}`, '--input', 'notes', '--events', '--record', 'tape'],
    { env },
  );
  const [run] = readdirSync(join(user.store, 'runs')).map((id) => join(user.store, 'runs', id));
  const written = [...readdirSync(run).map((file) => join(run, file)), 'tape'].map(user.read);
  for (const text of [stdout, stderr, ...written, ...server.requests.map(({ raw }) => raw)])
    expect(text).not.toContain('0123456789abcdef');
  expect(server.toolResults()[0]).toBe(`${'[redacted by errand]\n'.repeat(keys.length)}ollama a/rather/long/path`);
  expect(server.requests[0].headers.authorization).toBe(`Bearer ${own}`);
});
