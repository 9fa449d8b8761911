import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { chatServer, httpError } from '../harness/chat-server.ts';
import { newUser } from '../harness/user.ts';

const URL = 'http://127.0.0.1:1/v1';
const KEY = 'sk-0123456789abcdefghij';
const stored = (user, name) => JSON.parse(user.read(join(user.store, 'profiles', `${name}.json`)));

async function okScript(user, text, options) {
  const result = await user.script(text, options);
  expect(result.exitCode, result.stderr).toBe(0);
  return result;
}

describe('the foreground', () => {
  const SET_UP = `/provider openai\n/model m\n/baseurl ${URL}\n/set auth-key-env MY_KEY\n/set custom-headers '{"x-team":"a"}'
    /set modelparam temperature 0.2\n/set maxTurnsPerPrompt 40\n`;

  test('is what a profile captures', async () => {
    const user = newUser();
    await okScript(user, `${SET_UP}/set modelparam seed 1\n/set unset modelparam seed\n/profile save model work`);
    expect(stored(user, 'work')).toEqual({
      version: 1,
      provider: 'openai',
      model: 'm',
      modelParams: { temperature: 0.2 },
      ephemeralSettings: {
        'base-url': URL,
        'auth-key-env': 'MY_KEY',
        'custom-headers': { 'x-team': 'a' },
        maxTurnsPerPrompt: 40,
      },
    });
  });

  test.each([
    '/provider openai\n/model n\n/profile save model fresh',
    '/profile save model fresh --provider openai --model n',
  ])('starts afresh with %j', async (commands) => {
    const user = newUser();
    await okScript(user, SET_UP + commands);
    expect(stored(user, 'fresh')).toEqual({
      version: 1,
      provider: 'openai',
      model: 'n',
      modelParams: {},
      ephemeralSettings: { maxTurnsPerPrompt: 40 },
    });
  });

  test("doesn't hand its key to a server that a flag names", async () => {
    const user = newUser();
    await okScript(user, `${SET_UP}/profile save model other --base-url http://127.0.0.1:2/v1`);
    expect(stored(user, 'other').ephemeralSettings).toEqual({
      'base-url': 'http://127.0.0.1:2/v1',
      maxTurnsPerPrompt: 40,
    });
  });

  test('is replaced by /profile load', async () => {
    const user = newUser();
    user.profile('p', URL);
    const { stdout } = await okScript(user, `${SET_UP}/profile load p\n/set --json`);
    expect(JSON.parse(stdout)).toEqual({
      provider: 'openai-compatible',
      model: 'm',
      modelParams: {},
      ephemeralSettings: { 'base-url': URL, retrywait: 1 },
    });
  });

  test("lists the server's models", async () => {
    const server = await chatServer((response) =>
      response.writeHead(200, { 'content-type': 'application/json' }).end('{"data":[{"id":"a"},{"id":"b"}]}'),
    );
    const { stdout } = await okScript(newUser(), `/provider llama.cpp\n/baseurl ${server.url}\n/model`);
    expect(stdout).toBe('a\nb\n');
    expect(server.requests[0].url).toBe('/v1/models');
  });
});

describe('keys', () => {
  test('a piped key is stored privately, outside the profile, and reaches its server', async () => {
    const user = newUser();
    const server = await chatServer('ok');
    for (const args of [
      ['provider', 'openai'],
      ['model', 'm'],
      ['baseurl', server.url],
    ])
      await user.ok(args);
    await user.ok(['key'], { input: `\ufeff${KEY}\r\n` });
    await user.ok(['profile', 'save', 'model', 'first']);
    await user.ok(['key'], { input: 'sk-a-later-key' });
    await user.ok(['profile', 'test', 'first']);
    expect(server.requests[0].headers.authorization).toBe(`Bearer ${KEY}`);
    for (const file of ['profiles/first.json', 'settings.json'])
      expect(user.read(join(user.store, file))).not.toContain('sk-');
    const folder = join(user.store, 'credentials');
    expect(readdirSync(folder).map((file) => statSync(join(folder, file)).mode & 0o777)).toEqual([0o600, 0o600]);
  });

  test('named keys are listed, loaded, and deleted only when unused', async () => {
    const user = newUser();
    await user.ok(['key', 'save', 'work'], { input: KEY });
    await okScript(user, '/provider openai\n/model m\n/key load WORK\n/profile save model p');
    expect(await user.json(['key', 'list'])).toEqual(['work']);
    expect(await user.run(['key', 'delete', 'work', '--yes'])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('profile "p"'),
    });
    await okScript(user, '/profile delete p --yes\n/key delete work --yes');
    expect(await user.json(['key', 'list'])).toEqual([]);
  });

  test('no output shows one', async () => {
    const user = newUser();
    user.profile('p', `http://me:${KEY}@127.0.0.1:1/v1?key=${KEY}`, {
      apiKey: KEY,
      'custom-headers': { Authorization: `Bearer ${KEY}` },
    });
    user.write(join(user.store, 'profiles/broken.json'), `{"auth-key": "${KEY}" oops}`);
    const commands = [
      'profile show p',
      'profile show p --json',
      'profile list',
      'profile show broken',
      'profile load p',
      'set',
      'set --json',
      'baseurl',
      'set auth-key',
      'key list',
    ];
    for (const command of [
      ...commands,
      `key ${KEY}`,
      `key save a ${KEY}`,
      `set auth-key ${KEY}`,
      `keyfile ${KEY}`,
      `set auth-key-env ${KEY}`,
    ]) {
      const { stdout, stderr } = await user.run(command.split(' '));
      expect(stdout + stderr, command).not.toContain(KEY);
    }
  });

  test("a key given in place of its variable's name is neither stored nor shown", async () => {
    const user = newUser();
    const key = `gsk_${'aB3'.repeat(16)}`;
    const save = (name) => user.run(`profile save model p --provider ollama --model m --key-env ${name}`.split(' '));
    expect(await save(key)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('name of the variable') });
    expect((await save('myKey2')).exitCode).toBe(0);
    user.profile('p', 'http://127.0.0.1:1/v1', { 'auth-key-env': key, 'custom-headers': { 'X-Pass': key } });
    expect((await user.ok(['profile', 'show', 'p'])).stdout).not.toContain(key);
  });

  test('a missing key is exit 2 before any request', async () => {
    const user = newUser();
    const server = await chatServer('ok');
    user.agentOn(server.url, { 'auth-key-env': 'MY_KEY' });
    expect(await user.run(['task', 'agent', 'go'])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('MY_KEY'),
    });
    expect(server.requests).toEqual([]);
  });
});

describe('profiles', () => {
  test("one in use can't be deleted, and its users are named", async () => {
    const user = newUser();
    user.agentOn(URL);
    user.profile('q', URL);
    user.write(join(user.store, 'subagents/torn.json'), '{"profile": "P", ');
    await okScript(user, '/profile save loadbalancer both failover p q\n/profile set-default p');
    const { exitCode, stderr } = await user.run(['profile', 'delete', 'p', '--yes']);
    expect(exitCode).toBe(2);
    expect(stderr).toContain('subagent "agent", subagent "torn", profile "both", the default profile');
  });

  test.each([
    ['x failover p', 'at least two members'],
    ['x random p q', 'roundrobin or failover'],
    ['x failover p qq', 'Did you mean'],
    ['x failover p both', "can't be a member of one"],
    ['p failover p q', 'member of itself'],
    ['p failover q q', 'is a member of the profile "both"'],
    ['x failover p q --set base-url=http://127.0.0.1:1', 'belongs to one server'],
  ])('the balancer %j is refused', async (words, cause) => {
    const user = newUser();
    for (const name of ['p', 'q']) user.profile(name, URL);
    const result = await user.script(
      `/profile save loadbalancer both roundrobin p q\n/profile save loadbalancer ${words}`,
    );
    expect(result).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(cause) });
    expect(result.stderr).toContain('line 2');
  });

  test('a save that would widen tool access asks first', async () => {
    const user = newUser();
    const save = ['profile', 'save', 'model', 'p', '--provider', 'ollama', '--model', 'm'];
    await user.ok([...save, '--set', 'tools.allowed=read,grep']);
    await user.ok([...save, '--set', 'tools.allowed=read']);
    expect(await user.run(save)).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(/more tools.*--yes/) });
    expect(stored(user, 'p').ephemeralSettings).toEqual({ 'tools.allowed': ['read'] });
    await user.ok([...save, '--yes']);
    expect(stored(user, 'p').ephemeralSettings).toEqual({});
  });

  test("LLxprt Code's files work when copied in, and settings that have no effect are named", async () => {
    const user = newUser();
    const server = await chatServer('ok');
    user.profile(
      'member',
      server.url,
      { apiKey: KEY, 'tools.allowed': [], 'disabled-tools': ['write_file'], emojifilter: 'auto' },
      { provider: 'OpenRouter' },
    );
    const balancer = {
      version: 1,
      type: 'loadbalancer',
      policy: 'roundrobin',
      profiles: ['member'],
      provider: '',
      model: '',
      modelParams: {},
      ephemeralSettings: {},
    };
    user.write(join(user.store, 'profiles/p.json'), balancer);
    user.subagent('agent', 'p', { createdAt: '2026-01-01T00:00:00.000Z', updatedAt: '2026-01-01T00:00:00.000Z' });
    expect((await user.task()).exitCode).toBe(0);
    expect(server.requests[0].headers.authorization).toBe(`Bearer ${KEY}`);
    expect(server.offeredTools()).toContain('edit');
    expect(server.offeredTools()).not.toContain('write');
    expect((await user.ok(['profile', 'show', 'member'])).stdout).toContain('not acted on: emojifilter');
  });

  test('/profile test asks each member once, and fails if one is down', async () => {
    const user = newUser();
    const [up, down] = [await chatServer('OK'), await chatServer(httpError(500))];
    user.profile('up', up.url);
    user.profile('down', down.url);
    const { exitCode, stdout } = await user.script(
      '/profile save loadbalancer both failover up down\n/profile set-default both\n/profile test --json',
    );
    expect(exitCode).toBe(4);
    expect(JSON.parse(stdout).members).toMatchObject([
      { profile: 'up', ok: true },
      { profile: 'down', failure: { httpStatus: 500 } },
    ]);
    expect(down.requests).toHaveLength(1);
  });

  test('the default profile runs a subagent that names none', async () => {
    const user = newUser();
    user.profile('p', (await chatServer('ok')).url);
    user.profile('other', (await chatServer('no')).url);
    user.subagent('agent', undefined);
    expect(await user.run(['task', 'agent', 'go'])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('set-default'),
    });
    await user.ok(['profile', 'set-default', 'p']);
    expect((await user.task()).step.profile).toBe('p');
  });
});

test('of very many users of a profile, the first are named and the rest counted', async () => {
  const user = newUser();
  user.profile('p', 'http://127.0.0.1:1/v1');
  for (let count = 10; count < 70; count++) user.subagent(`s${count}`, 'p');
  expect((await user.run(['profile', 'delete', 'p', '--yes'])).stderr).toContain('"s59" and 10 more.');
});

test('a profile that modelProfiles names is not deleted', async () => {
  const user = newUser();
  user.profile('work', 'http://127.0.0.1:1/v1');
  user.write(join(user.store, 'settings.json'), { modelProfiles: ['sonnet = Work'] });
  expect(await user.run(['profile', 'delete', 'work', '--yes'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('the modelProfiles setting'),
  });
});

test("a foreground's key stays with its provider, however the file spells it", async () => {
  const user = newUser();
  const ephemeralSettings = { apiKey: 'the-first-key', 'api-keyfile': '/keys/first' };
  user.write(join(user.store, 'settings.json'), { foreground: { provider: 'openai', model: 'm', ephemeralSettings } });
  await user.script(
    '/profile save model a --provider anthropic --model m\n/provider gemini\n/profile save model b --model m',
  );
  for (const name of ['a', 'b']) expect(user.read(join(user.store, `profiles/${name}.json`))).not.toContain('first');
});
