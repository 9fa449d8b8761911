import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { calls, chatServer, delta, frames, httpError, silence } from '../harness/chat-server.ts';
import { newUser } from '../harness/user.ts';

const limited = (seconds) => httpError(429, { message: 'Slow down.' }, { 'retry-after': String(seconds) });
const QUOTA = httpError(429, { type: 'insufficient_quota', message: 'Spent.' });
const LS = calls(['ls', {}]);

/** Stores a balancer with one member for each list of replies, and gives their servers. */
async function storeBalancer(user, name, members, shared, policy = 'failover', prefix = name) {
  const servers = await Promise.all(members.map((replies) => chatServer(...replies)));
  const profiles = servers.map((_, at) => `${prefix}${at}`);
  for (const [at, { url }] of servers.entries()) user.profile(profiles[at], url);
  user.balancer(name, policy, profiles, shared);
  return servers;
}

const countsOf = (servers) => servers.map(({ requests }) => requests.length);

/** A subagent on the balancer `all`, whose members are `m0`, `m1` and so on. */
async function balanced(members, shared = {}, policy = 'failover') {
  const user = newUser();
  const servers = await storeBalancer(user, 'all', members, shared, policy, 'm');
  user.subagent('agent', 'all');
  return {
    user,
    servers,
    counts: () => countsOf(servers),
    status: (...args) => user.json(['profile', 'status', 'all', ...args]),
  };
}

describe('errors by kind', () => {
  test('each is retried in place or passed to the next member, as its kind and the settings say', async () => {
    const cases = [
      ['a brief rate limit is retried in place', [limited(0.05), 'a'], {}, [2, 0]],
      ['an overload is retried in place once', [httpError(529)], {}, [2, 1]],
      ['a long wait goes to the member that is free', [limited(30)], {}, [1, 1]],
      ['a spent quota moves on at once', [QUOTA], {}, [1, 1]],
      ['a bad key moves on at once', [httpError(401)], {}, [1, 1]],
      ['an unknown model moves on at once', [httpError(404)], {}, [1, 1]],
      ['timeout_ms bounds the wait for a first event', [silence], { timeout_ms: 3000 }, [1, 1]],
      [
        'failover_retry_count sets the attempts',
        [httpError(500)],
        { failover_retry_count: 4, failover_retry_delay_ms: 0 },
        [4, 1],
      ],
      [
        'failover_status_codes takes a status out of the retries',
        [httpError(500)],
        { failover_status_codes: [429] },
        [1, 1],
      ],
      ['failover_status_codes puts one in', [httpError(400), 'a'], { failover_status_codes: [400] }, [2, 0]],
      [
        'failover_on_network_errors false allows no retry',
        [(response) => void response.destroy()],
        { failover_retry_count: 3, failover_on_network_errors: false },
        [1, 1],
      ],
    ];
    const user = newUser();
    const servers = await Promise.all(
      cases.map(([, replies, shared], at) => storeBalancer(user, `case${at}-lb`, [replies, ['b']], shared)),
    );
    for (const at of cases.keys()) user.subagent(`agent${at}`, `case${at}-lb`);
    await user.okAll(cases.map((_, at) => ['task', `agent${at}`, 'Do the job.']));
    for (const [at, [name, , , expected]] of cases.entries()) expect(countsOf(servers[at]), name).toEqual(expected);
  });

  test('on turn 40, a cut reply is discarded with its calls, and the next member goes on', async () => {
    const call = {
      index: 0,
      id: 'cut',
      type: 'function',
      function: { name: 'write', arguments: '{"path":"never","content":""}' },
    };
    const { user, servers } = await balanced([
      [
        ...Array.from({ length: 39 }, (_, n) => calls(['read', { path: `${n}` }])),
        frames(delta({ tool_calls: [call] })),
      ],
      ['Done.'],
    ]);
    expect((await user.task()).step).toMatchObject({
      status: 'succeeded',
      turns: 40,
      changedFiles: [],
      backend: { profile: 'm1' },
    });
    expect(servers[1].toolResults()).toHaveLength(39);
  });

  test('with all members out, it waits for one that returns soon', async () => {
    const { user, servers } = await balanced([[QUOTA], [limited(3.2), 'b']]);
    expect((await user.task()).record.output).toBe('b');
    expect(servers[1].requests[1].at - servers[1].requests[0].at).toBeGreaterThanOrEqual(3190);
  });

  test('retries bounds the attempts on each member, those after a wait included', async () => {
    const { user, counts } = await balanced([[httpError(500)], [limited(0.01)], [httpError(503)]], { retries: 3 });
    expect((await user.task()).exitCode).toBe(4);
    expect(counts()).toEqual([3, 3, 3]);
  });

  test("with none returning soon, it is exit 4 with each member's reason and reset time", async () => {
    const { user, counts } = await balanced([[QUOTA], [limited(18_000)]]);
    const { exitCode, step } = await user.task();
    expect([exitCode, counts()]).toEqual([4, [1, 1]]);
    expect(step.failure.message).toMatch(/\nm0: .*Spent.*cooldown ends at 20.*\nm1: .*Slow down.*resets at 20/);
  });

  test('an overflow goes only to a member with a larger window', async () => {
    const overflow = httpError(400, { code: 'context_length_exceeded' });
    const { user, servers, counts } = await balanced([[overflow], ['small'], ['large']]);
    for (const [at, limit] of [8000, 8000, 64_000].entries())
      user.profile(`m${at}`, servers[at].url, { 'context-limit': limit });
    expect((await user.task()).record.output).toBe('large');
    expect(counts()).toEqual([1, 0, 1]);
  });
});

describe('shared health', () => {
  test('a wait that ends after the last date is reported like any other', async () => {
    const { user, status } = await balanced([[limited(1e15)], [QUOTA]]);
    expect(await user.task()).toMatchObject({ exitCode: 4 });
    expect((await status()).members[0]).toMatchObject({ state: 'backing off', until: '+275760-09-13T00:00:00.000Z' });
  });

  test("a second process doesn't pay for a dead member, until the status is reset", async () => {
    const { user, counts, status } = await balanced([[QUOTA, 'a'], ['b']]);
    await user.task();
    await user.task();
    expect(counts()).toEqual([1, 2]);
    expect((await status()).members).toMatchObject([
      { state: 'cooling down', reason: expect.stringContaining('Spent') },
      { state: 'ready' },
    ]);
    expect((await user.ok(['profile', 'status'])).stdout).toMatch(/all: failover\n {2}m0 +cooling down until 20/);
    expect((await status('--reset')).members[0].state).toBe('ready');
    expect((await user.task()).record.output).toBe('a');
  });

  test('the primary is used again when its cooldown ends', async () => {
    const { user, status } = await balanced([[httpError(500), httpError(500), 'a'], ['b']], {
      circuit_breaker_recovery_timeout_ms: 200,
    });
    expect((await user.task()).record.output).toBe('b');
    await expect.poll(async () => (await status()).members[0].state).toBe('ready');
    expect((await user.task()).record.output).toBe('a');
  });

  test('a changed key or URL clears the cooldown, and no key is stored with it', async () => {
    const { user, servers, counts } = await balanced([[httpError(401)], ['b']]);
    for (const [path, key] of [
      ['', 'first-key'],
      ['', 'first-key'],
      ['', 'second-key'],
      ['/other', 'second-key'],
    ]) {
      user.profile('m0', servers[0].url + path, { 'auth-key': key });
      await user.task();
    }
    expect(counts()).toEqual([3, 4]);
    const folder = join(user.store, 'health');
    for (const file of readdirSync(folder))
      expect(file + user.read(join(folder, file))).not.toMatch(/(first|second)-key/);
  });

  test('a cooldown alone never fails a run, and a damaged record is ignored', async () => {
    const { user, counts } = await balanced([[limited(18_000), 'a'], [QUOTA]]);
    expect((await user.task()).exitCode).toBe(4);
    expect((await user.task()).record.output).toBe('a');
    expect(counts()).toEqual([2, 2]);
    for (const file of readdirSync(join(user.store, 'health'))) user.write(join(user.store, 'health', file), '{"at":');
    expect((await user.task()).exitCode).toBe(0);
  });

  test("another process honours a server's hint that it didn't get itself", async () => {
    const user = newUser();
    const server = await chatServer(limited(1.5), 'a');
    user.agentOn(server.url, { retries: 1 });
    expect([(await user.task()).exitCode, (await user.task()).exitCode]).toEqual([4, 0]);
    expect(server.requests[1].at - server.requests[0].at).toBeGreaterThanOrEqual(1490);
  });

  test('a circuit breaker opens at its threshold, and again when its probe fails', async () => {
    const shared = {
      circuit_breaker_enabled: true,
      circuit_breaker_failure_threshold: 2,
      circuit_breaker_recovery_timeout_ms: 4000,
      failover_retry_count: 1,
    };
    const { user, counts, status } = await balanced([[httpError(500)], ['b']], shared);
    await user.script('/task agent go\n'.repeat(4));
    expect(counts()).toEqual([2, 4]);
    await expect.poll(async () => (await status()).members[0].state, { interval: 2000 }).toBe('ready');
    await user.script('/task agent go\n'.repeat(2));
    expect(counts()).toEqual([3, 6]);
  });

  test('a member below tpm_threshold is passed over', async () => {
    const { user, counts, status } = await balanced(
      [[LS], [{ text: 'b', usage: { prompt_tokens: 5000, completion_tokens: 1 } }]],
      { tpm_threshold: 1000 },
    );
    await user.task();
    expect(counts()).toEqual([1, 1]);
    expect((await status()).members.map(({ state }) => state)).toEqual(['slow', 'ready']);
  });
});

describe('round robin', () => {
  const twoTurns = (_response, { body }) => ({ reply: body.messages.length === 2 ? LS : 'Done.' });

  test('spreads steps, not turns, evenly over processes that run at once', async () => {
    const { user, counts, status } = await balanced([[twoTurns], [twoTurns], [twoTurns]], {}, 'roundrobin');
    await user.task();
    expect([counts(), (await status()).next]).toEqual([[2, 0, 0], 'm1']);
    await Promise.all(Array.from({ length: 8 }, () => user.task()));
    expect(counts()).toEqual([6, 6, 6]);
  });

  test('fails over too', async () => {
    const { user, counts } = await balanced([['a'], [QUOTA]], {}, 'roundrobin');
    expect((await user.script('/task agent go\n'.repeat(4))).exitCode).toBe(0);
    expect(counts()).toEqual([4, 1]);
  });
});

describe('caps', () => {
  test('on concurrent requests hold over processes', async () => {
    const user = newUser();
    let [open, most] = [0, 0];
    const server = await chatServer(async () => {
      most = Math.max(most, ++open);
      await setTimeout(150);
      open--;
      return { reply: 'Done.' };
    });
    user.agentOn(server.url, { 'max-concurrent-requests': 2 });
    const results = await Promise.all(Array.from({ length: 6 }, () => user.task()));
    expect(results.map(({ exitCode }) => exitCode)).toEqual(Array(6).fill(0));
    expect(most).toBeLessThanOrEqual(2);
  });

  test('on requests a minute make the next one wait, until the run is out of time', async () => {
    const user = newUser();
    const server = await chatServer('Done.');
    user.agentOn(server.url, { 'requests-per-minute': 2 });
    const { exitCode, stderr } = await user.script('/task agent go\n/task agent go\n/task agent go --timeout 2');
    expect([exitCode, server.requests.length]).toEqual([3, 2]);
    expect(stderr).toContain('has used its requests for this minute');
    expect((await user.json(['profile', 'status', 'p'])).members[0].requestsThisMinute).toEqual({ now: 2, most: 2 });
  });
});
