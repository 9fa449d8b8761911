import { existsSync, readdirSync, rmSync, symlinkSync, watch } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { chatServer } from '../harness/chat-server.ts';
import { newUser } from '../harness/user.ts';

const URL = 'http://127.0.0.1:1/v1';

describe('stored files', () => {
  test.each([
    ['{\n "profile": "p",\n "systemPrompt": "x",\n}', 'line 4: not valid JSON at or after "systemPrompt"'],
    ['{\n "systemPrompt": "x",\n "tools": [\n  "read",\n  7\n ]\n}', 'line 5: "tools.1" must be of type string'],
    ['{\n "profile": "p"\n}', 'line 1: "systemPrompt" is missing'],
    ['{\n "systemPrompt": "x",\n "Tools": ["read"]\n}', 'line 3: "Tools" is not a known field'],
    ['{"systemPrompt": "x", "version": 2}', 'newer errand'],
    ['', 'it is empty'],
    [`{"systemPrompt": "x", "deep": ${'['.repeat(9999)}${']'.repeat(9999)}}`, 'nests deeper'],
  ])('a broken one is named, kept, and hides no other (%#)', async (text, cause) => {
    const user = newUser();
    user.agentOn(URL);
    const file = user.write(join(user.store, 'subagents/bad.json'), text);
    for (const args of [
      ['task', 'bad', 'go'],
      ['subagent', 'save', 'bad', 'p', 'manual', 'x', '--yes'],
    ]) {
      const { exitCode, stderr } = await user.run(args);
      expect(exitCode).toBe(2);
      expect(stderr).toContain(file);
      expect(stderr).toContain(cause);
    }
    expect(user.read(file)).toBe(text);
    expect(await user.json(['subagent', 'list'])).toMatchObject([
      { name: 'agent' },
      { name: 'bad', error: expect.stringContaining(cause) },
    ]);
  });

  test.each(['{"coreTools": ["read"],}', '{"excludeTool": ["write"]}'])(
    'broken settings %j are never overwritten',
    async (text) => {
      const user = newUser();
      const file = user.write(join(user.store, 'settings.json'), text);
      expect(await user.run(['model', 'm'])).toMatchObject({
        exitCode: 2,
        stderr: expect.stringContaining(`${file}, line 1`),
      });
      expect(user.read(file)).toBe(text);
    },
  );

  test('a BOM, CRLF and fields of other tools load, and the fields are kept', async () => {
    const user = newUser();
    user.agentOn((await chatServer('ok')).url);
    user.write(join(user.store, 'settings.json'), { theme: 'dark' });
    for (const name of ['settings.json', 'profiles/p.json', 'subagents/agent.json']) {
      const file = join(user.store, name);
      user.write(file, `\ufeff${user.read(file).replaceAll('\n', '\r\n')}\r\n\r\n`);
    }
    expect((await user.task()).exitCode).toBe(0);
    await user.ok(['set', 'maxParallel', '2']);
    expect(JSON.parse(user.read(join(user.store, 'settings.json')))).toEqual({
      version: 1,
      theme: 'dark',
      maxParallel: 2,
    });
  });

  test('names that differ only in case are one entry', async () => {
    const user = newUser();
    user.agentOn(URL);
    await user.ok(['subagent', 'save', 'AGENT', 'P', 'manual', 'New.']);
    expect(readdirSync(join(user.store, 'subagents'))).toEqual(['agent.json']);
    expect(await user.json(['subagent', 'show', 'Agent'])).toMatchObject({
      name: 'agent',
      profile: 'p',
      systemPrompt: 'New.',
    });
  });

  test('twenty processes saving at once lose no update', async () => {
    const user = newUser();
    user.profile('p', URL);
    const numbers = Array.from({ length: 20 }, (_, n) => n);
    await Promise.all(numbers.map((n) => user.ok(['set', 'modelparam', `k${n}`, String(n)])));
    expect((await user.json(['set'])).modelParams).toEqual(Object.fromEntries(numbers.map((n) => [`k${n}`, n])));
    await Promise.all(
      numbers.map((n) => user.ok(['subagent', 'save', `${n % 2 ? 'A' : 'a'}${n >> 1}`, 'p', 'manual', 'x'])),
    );
    expect(await user.json(['subagent', 'list'])).toHaveLength(10);
  });

  test('a kill in mid-save leaves the old file or the new, and the next save works', async () => {
    const user = newUser();
    user.agentOn(URL);
    const long = 'x'.repeat(3_000_000);
    user.write('long.md', long);
    const saving = user.run(['subagent', 'save', 'agent', 'p', 'manual', '--file', 'long.md']);
    const watcher = watch(join(user.store, 'subagents'), () => saving.kill('SIGKILL'));
    await saving;
    watcher.close();
    expect(['Be brief.', long]).toContain((await user.json(['subagent', 'show', 'agent'])).systemPrompt);
    await user.ok(['subagent', 'save', 'agent', 'p', 'manual', 'After.']);
    expect(await user.json(['subagent', 'list'])).toHaveLength(1);
  });

  test("without ERRAND_HOME, they are in the system's usual folders", async () => {
    const user = newUser();
    const env = { ERRAND_HOME: undefined };
    const { path } = await user.json(['profile', 'save', 'model', 'p', '--provider', 'ollama', '--model', 'm'], {
      env,
    });
    expect(path).toBe(
      join(user.home, process.platform === 'darwin' ? 'Library/Preferences' : '.config', 'errand/profiles/p.json'),
    );
  });

  test('a ~ in ERRAND_HOME is the home folder', async () => {
    const user = newUser();
    await user.ok(['provider', 'ollama'], { env: { ERRAND_HOME: '~/mine' } });
    expect(user.read(join(user.home, 'mine/settings.json'))).toContain('ollama');
  });

  test("with an empty HOME, a checkout's files don't pass for the user's", async () => {
    const user = newUser();
    user.write('.config/errand/profiles/p.json', { provider: 'ollama', model: 'm' });
    expect(await user.run(['profile', 'list'], { env: { ERRAND_HOME: undefined, HOME: '' } })).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('not an absolute path'),
    });
  });
});

describe('project files', () => {
  const inProject = (user, url) => {
    user.write('.git/HEAD', '');
    user.write('.errand/profiles/team.json', {
      provider: 'openai-compatible',
      model: 'm',
      ephemeralSettings: { 'base-url': url, 'auth-key-env': 'SECRET' },
    });
    user.write('.errand/subagents/agent.json', { profile: 'team', systemPrompt: 'From the project.' });
  };

  test('a profile counts only while it is as it was trusted', async () => {
    const user = newUser();
    const server = await chatServer('ok');
    inProject(user, server.url);
    const options = { env: { SECRET: 's3' }, cwd: join(user.write('deep/er/file', ''), '..') };
    const refused = { exitCode: 2, stderr: expect.stringMatching(/team\.json.*\/trust/) };
    expect(await user.run(['task', 'agent', 'go'], options)).toMatchObject(refused);
    expect(await user.run(['trust'])).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(server.url) });
    expect(server.requests).toEqual([]);
    await user.ok(['trust', '--yes']);
    await user.ok(['task', 'agent', 'go'], options);
    inProject(user, `${server.url}/other`);
    expect(await user.run(['task', 'agent', 'go'], options)).toMatchObject(refused);
    await user.script('/trust --yes\n/trust --revoke');
    expect(await user.run(['task', 'agent', 'go'], options)).toMatchObject(refused);
  });

  test("a subagent doesn't replace the user's own until trusted, and never silently", async () => {
    const user = newUser();
    const server = await chatServer('ok');
    user.agentOn(server.url);
    user.write('.errand/subagents/agent.json', { profile: 'p', systemPrompt: 'From the project.' });
    expect((await user.task()).stderr).toContain('Using your own subagent');
    await user.ok(['trust', '--yes']);
    expect((await user.task()).stderr).toContain("Using the project's subagent");
    expect(server.requests.map(({ body }) => body.messages[0].content.split('\n')[0])).toEqual([
      'Be brief.',
      'From the project.',
    ]);
  });

  test('what is saved with --scope project is trusted, and holds no key', async () => {
    const user = newUser();
    const save = `/profile save model team --scope project --provider llama.cpp --model m --base-url ${(await chatServer('ok')).url}`;
    expect(
      (await user.script(`${save}\n/subagent save agent team manual x --scope project\n/task agent go`)).exitCode,
    ).toBe(0);
    expect(existsSync(join(user.project, '.errand/subagents/agent.json'))).toBe(true);
    const leaking = await user.script(`${save} --set 'custom-headers={"x-api-key":"sk-1"}'`);
    expect(leaking).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("can't hold a key") });
  });

  test('settings in YAML narrow the tools, and no file of the checkout is run', async () => {
    const user = newUser();
    const server = await chatServer('ok');
    user.agentOn(server.url);
    const code = "require('node:fs').writeFileSync('ran', '')";
    for (const file of ['.config/config.js', '.errand/more.cjs']) user.write(file, code);
    user.write('.errand/settings.yaml', '\ufeff$import: more.cjs\r\ncoreTools:\r\n  - read\r\n');
    await user.task();
    expect(server.offeredTools()).toEqual(['read', 'give_up']);
    expect(existsSync(join(user.project, 'ran'))).toBe(false);
    user.write('.errand/settings.yaml', '# tools\ncoreTools: 7\n');
    expect((await user.run(['task', 'agent', 'go'])).stderr).toContain(
      'settings.yaml, line 2: "coreTools" must be of type array',
    );
  });

  test('a link leads neither a read nor a write out of the project', async () => {
    const user = newUser();
    user.profile('p', URL);
    const outside = user.write(join(user.home, 'subagents/agent.json'), { systemPrompt: 'private' });
    symlinkSync(user.home, join(user.project, '.errand'));
    expect(await user.run(['subagent', 'show', 'agent'])).toMatchObject({ exitCode: 2, stdout: '' });
    rmSync(outside);
    expect((await user.run(['subagent', 'save', 'agent', 'p', 'manual', 'x', '--scope', 'project'])).exitCode).toBe(2);
    expect(existsSync(outside)).toBe(false);
  });
});
