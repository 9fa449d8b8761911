import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { byTask, calls, chatServer, held, silence } from '../harness/chat-server.ts';
import { ERRAND, newUser } from '../harness/user.ts';
import { newHost } from './host.ts';

const SOON = { timeout: 20_000 };

async function userOn(...replies) {
  const [user, model] = [newUser(), await chatServer(...replies)];
  user.profile('p', model.url);
  return { user, model };
}

test('with one profile and nothing else, an agent is launched, awaited, polled, listed and followed up', async () => {
  const { user, model } = await userOn(calls(['ls', {}]), 'First.', 'Second.');
  const host = await newHost(user);
  expect((await host.client.listTools()).tools.map(({ name }) => name).sort()).toEqual(
    'get_status kill_agent launch_agent list_agents model-selection-mode orchestration-mode poll_agent respond_permission send_message wait'.split(
      ' ',
    ),
  );
  const launched = await host.call('launch_agent', { task_category: 'coding', prompt: 'Look.' });
  const id = launched.agent_id;
  const backend = { provider: 'openai-compatible', model: 'm' };
  expect(launched).toEqual({ agent_id: id, status: 'processing', ...backend, effort: null, task_category: 'coding' });
  const who = { id, ...backend, status: 'finished' };
  const exited_at = expect.stringMatching(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\+00:00 \(UTC\)$/);
  expect(await host.call('wait')).toEqual({
    finished: [{ ...who, exit_code: 0, exited_at, elapsed_ms: expect.any(Number) }],
  });
  expect((await host.call('wait')).finished).toEqual([]);

  const time = expect.any(String);
  const life = { started_at: time, last_activity: time, alive: false, idle_seconds: expect.any(Number) };
  expect(await host.call('poll_agent', { agent_id: id, verbose: true })).toEqual({
    ...who,
    ...life,
    exit_code: 0,
    stdout_tail: 'First.',
    stderr_tail: '',
    cwd: user.project,
    recent_stream: [
      { timestamp: time, type: 'tool', text: 'ls {}' },
      { timestamp: time, type: 'text', text: 'First.' },
    ],
    routing_tier: 'cost_efficiency',
    final_output: 'First.',
  });
  expect(await host.call('list_agents')).toEqual({ agents: [{ ...who, ...life, cwd_basename: 'project' }] });
  expect(await host.call('kill_agent', { agent_id: id })).toMatchObject({ agent_id: id, status: 'finished' });

  expect(await host.call('send_message', { agent_id: id, message: 'More.' })).not.toHaveProperty('resumed_from');
  expect(await host.next()).toMatchObject({ id, status: 'finished', final_output: 'Second.' });
  expect(model.requests[2].body.messages.slice(-2).map(({ content }) => content)).toEqual(['First.', 'More.']);
  expect(await user.json(['run', 'list'])).toMatchObject([{ runId: id, status: 'succeeded', agents: ['general'] }]);
  expect(await host.refusedLaunch({ permissions: 'full' })).toContain('permissions is not a known field');
  expect(await host.refusedLaunch({ task_category: 'cooking' })).toContain('must be one of math_proof');
  expect(await host.refusedLaunch({ prompt: ' ' })).toContain('The prompt is empty');
});

test('a host on the revision of the protocol that has no handshake is served too', async () => {
  const { user } = await userOn('Done.');
  const host = await newHost(user, [], user.project, { versionNegotiation: { mode: { pin: '2026-07-28' } } });
  expect(await host.run()).toMatchObject({ status: 'finished', final_output: 'Done.' });
  expect(host.client.getNegotiatedProtocolVersion()).toBe('2026-07-28');
});

test('a limit is an error with the output so far, and a message resumes the agent', async () => {
  const { user } = await userOn({ text: 'Half way.', ...calls(['ls', {}]) }, 'Done.');
  const host = await newHost(user);
  const end = await host.run({ max_turns: 1 });
  expect(end).toMatchObject({ status: 'errored', exit_code: 3, final_output: 'Half way.' });
  expect(end.error).toContain('turn limit of 1');
  await host.call('send_message', { agent_id: end.id, message: 'Go on.' });
  expect(await host.next()).toMatchObject({ status: 'finished', final_output: 'Done.' });
});

test('a running agent takes a message, shows as stalled when quiet, and can be killed', async () => {
  const first = held();
  const { user, model } = await userOn(
    byTask(() => first.reply),
    silence,
  );
  user.write(join(user.store, 'settings.json'), { stalledAfterSeconds: 0.05 });
  const host = await newHost(user);
  const agent_id = await host.launch();
  await expect.poll(() => model.requests.length, SOON).toBe(1);
  await host.call('send_message', { agent_id, message: 'Also this.' });
  first.release('One.');
  await expect.poll(() => model.requests[1]?.body.messages.at(-1).content, SOON).toBe('Also this.');
  const progress = [];
  const waited = await host.call('wait', { timeout_seconds: 0.3 }, { onprogress: (one) => progress.push(one) });
  expect(waited).toMatchObject({ timed_out: true, running: [{ id: agent_id, status: 'stalled', alive: true }] });
  expect(progress).toMatchObject([{ progress: 0, message: 'Agents running: 1' }]);
  expect(await host.call('kill_agent', { agent_id })).toMatchObject({ status: 'stopped' });
  expect(await host.next()).toMatchObject({ status: 'stopped', final_output: 'One.' });
});

test('a cancelled wait loses no result, even when its answer was already on the way', async () => {
  const answer = held();
  const { user } = await userOn(byTask(() => answer.reply));
  const host = await newHost(user);
  const id = await host.launch();
  const cancel = new AbortController();
  await expect(host.call('wait', {}, { signal: cancel.signal, onprogress: () => cancel.abort() })).rejects.toThrow();
  answer.release('Kept.');
  const send = host.transport.send.bind(host.transport);
  let requestId = 0;
  host.transport.send = (message) => {
    requestId = message.id;
    return send(message);
  };
  expect(await host.next()).toMatchObject({ id, final_output: 'Kept.' });
  await send({ jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId } });
  expect(await host.next()).toMatchObject({ id, final_output: 'Kept.' });
  expect(await host.next()).toBeUndefined();
});

/** What a host sends to launch one agent, and then these messages. */
function launchLines(...more) {
  const hello = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '1' } };
  const launch = { name: 'launch_agent', arguments: { task_category: 'coding', prompt: 'Sleep.' } };
  return [
    { id: 1, method: 'initialize', params: hello },
    { method: 'notifications/initialized' },
    { id: 2, method: 'tools/call', params: launch },
    ...more,
  ]
    .map((message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`)
    .join('');
}

function processesWith(word) {
  return readdirSync('/proc').filter((pid) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, 'utf8').startsWith(`sleep\0${word}`);
    } catch {
      return false;
    }
  });
}

test.skipIf(process.platform !== 'linux').for(['end of input', 'SIGTERM', 'SIGKILL'])(
  'after %s no process is left, and the next server reports and resumes the agent',
  async (how) => {
    const seconds = `600.${Math.floor(Math.random() * 1e9)}`;
    const { user } = await userOn({ text: 'Starting.', ...calls(['bash', { command: `sleep ${seconds}` }]) }, 'Done.');
    const server = user.run(['mcp', '--no-sandbox'], { stdin: 'pipe' });
    server.stdin.write(launchLines({ id: 3, method: 'tools/call', params: { name: 'wait', arguments: {} } }));
    await expect.poll(() => processesWith(seconds).length, SOON).toBe(1);
    if (how === 'end of input') server.stdin.end();
    else server.kill(how);
    const { stdout, exitCode } = await server;
    if (how !== 'SIGKILL') expect(exitCode).toBe(0);
    expect(
      stdout
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line).id),
    ).toEqual([1, 2]);
    await expect.poll(() => processesWith(seconds), SOON).toEqual([]);
    expect(await user.json(['run', 'list'])).toMatchObject([{ status: 'interrupted' }]);

    const host = await newHost(user);
    const end = await host.next();
    expect(end).toMatchObject({ status: 'errored', final_output: 'Starting.', error: expect.any(String) });
    await host.call('send_message', { agent_id: end.id, message: 'Go on.' });
    expect(await host.next()).toMatchObject({ id: end.id, status: 'finished', final_output: 'Done.' });
    await host.client.close();
    expect(await (await newHost(user)).next()).toBeUndefined();
  },
);

test("an end is reported even when another process now has the dead server's id", async () => {
  const { user } = await userOn('Done.');
  const first = await newHost(user);
  const id = await first.launch();
  const { marker_path } = await first.call('orchestration-mode');
  await first.client.close();
  user.write(join(marker_path, '../owed', id), String(process.pid));
  expect(await (await newHost(user)).next()).toMatchObject({ id });
});

test('100 agents run at once, and each end is reported once among rival waits', async () => {
  const go = held();
  const { user, model } = await userOn(byTask((task) => go.reply.then(() => `Did ${task}`)));
  const host = await newHost(user);
  const ids = await Promise.all(Array.from({ length: 100 }, (_, at) => host.launch({ prompt: `job ${at}` })));
  await expect.poll(() => model.requests.length, SOON).toBe(100);
  expect((await host.call('get_status')).agent_count).toBe(100);
  expect(await host.refusedLaunch()).toContain('maxAgents');
  go.release();
  const ends = [];
  async function drain() {
    for (let finished = [0]; finished.length > 0; ends.push(...finished))
      ({ finished } = await host.call('wait', { verbose: true }));
  }
  await Promise.all([drain(), drain(), drain()]);
  expect(ends.map((end) => [end.id, end.final_output]).sort()).toEqual(
    ids.map((id, at) => [id, `Did job ${at}`]).sort(),
  );
});

test("the cap holds across servers, an ended agent holds no slot, and each host has its own agents' ends", async () => {
  const answer = held();
  const { user } = await userOn(byTask(() => answer.reply));
  user.write(join(user.store, 'settings.json'), { maxAgents: 1 });
  const [one, other] = await Promise.all([newHost(user), newHost(user)]);
  const agent_id = await one.launch();
  expect(await other.refusedLaunch()).toContain('(1, over all servers)');
  expect(await other.refusal('send_message', { agent_id, message: 'Hi.' })).toContain('another process');
  answer.release('Done.');
  await expect.poll(async () => (await one.call('poll_agent', { agent_id })).status, SOON).toBe('finished');
  expect(await other.next()).toBeUndefined();
  expect((await other.run()).id).not.toBe(agent_id);
  expect((await one.next()).id).toBe(agent_id);
});

test('a message to an agent whose end is unreported brings back that answer, once', async () => {
  const { user } = await userOn('First.', 'Second.');
  const host = await newHost(user);
  const agent_id = await host.launch();
  await expect.poll(async () => (await host.call('poll_agent', { agent_id })).status, SOON).toBe('finished');
  expect(await host.call('send_message', { agent_id, message: 'More.' })).toMatchObject({
    resumed_from: { id: agent_id, status: 'finished', final_output: 'First.' },
  });
  expect((await host.call('wait', { verbose: true })).finished).toMatchObject([{ final_output: 'Second.' }]);
  expect(await host.next()).toBeUndefined();
});

test.skipIf(process.platform !== 'linux')(
  "an end is reported while its server's process id is still taken",
  async () => {
    const { user, model } = await userOn(silence);
    // This parent never collects the server when it exits.
    const script = 'exec 3<&0; "$0" "$1" mcp <&3 >/dev/null & echo $!; exec sleep 600';
    const parent = execa('sh', ['-c', script, process.execPath, ERRAND], {
      cwd: user.project,
      env: user.env,
      extendEnv: false,
      reject: false,
    });
    onTestFinished(() => void parent.kill());
    const { value: pid } = await parent.iterable()[Symbol.asyncIterator]().next();
    parent.stdin.write(launchLines());
    await expect.poll(() => model.requests.length, SOON).toBe(1);
    parent.stdin.end();
    await expect.poll(() => readFileSync(`/proc/${pid}/stat`, 'utf8'), SOON).toContain(') Z ');
    expect(await (await newHost(user)).next()).toMatchObject({ status: 'errored' });
  },
);
