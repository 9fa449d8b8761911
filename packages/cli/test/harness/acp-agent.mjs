// An ACP agent that plays ~/script.json, a list of actions for each prompt, and logs what it hears to ~/heard.jsonl.
import { spawn } from 'node:child_process';
import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable, Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { agent, ndJsonStream, RequestError } from '@agentclientprotocol/sdk/unstable';

const inHome = (name) => join(process.env.HOME, name);
const { turns, canLoad = true, needsLogin } = JSON.parse(readFileSync(inHome('script.json'), 'utf8'));
const log = (type, fields) => appendFileSync(inHome('heard.jsonl'), `${JSON.stringify({ type, ...fields })}\n`);
const choice = (category, values) => ({
  id: category,
  name: category,
  category,
  type: 'select',
  currentValue: values[0],
  options: values.map((value) => ({ value, name: value })),
});
const configOptions = [choice('model', ['small', 'large']), choice('thought_level', ['low', 'high'])];
const options = ['allow_always', 'allow_once', 'reject_once'].map((kind) => ({ kind, optionId: kind, name: kind }));
let cwd;
let ids = 0;

async function play({ params: { sessionId, prompt }, client }) {
  log('prompt', { text: prompt.at(-1).text });
  const count = readFileSync(inHome('heard.jsonl'), 'utf8').match(/^{"type":"prompt"/gm).length;
  const update = (fields) => client.notify('session/update', { sessionId, update: fields });
  const ask = async (method, params) => {
    const answer = await client.request(method, { sessionId, ...params }).catch(({ message }) => ({ error: message }));
    log('answer', { answer });
  };
  for (const step of turns[Math.min(count, turns.length) - 1]) {
    const toolCallId = `call${++ids}`;
    if (typeof step === 'string')
      await update({ sessionUpdate: 'agent_message_chunk', content: { type: 'text', text: step } });
    if (step.update) await update(step.update);
    if (step.edit) {
      const path = join(cwd, step.edit);
      await update({ sessionUpdate: 'tool_call', toolCallId, title: 'Edit', kind: 'edit', locations: [{ path }] });
      writeFileSync(path, step.content ?? 'edited');
      await update({ sessionUpdate: 'tool_call_update', toolCallId, status: 'completed' });
    }
    if (step.permission) {
      const locations = step.path ? [{ path: join(cwd, step.path) }] : [];
      await ask('session/request_permission', { options, toolCall: { toolCallId, kind: step.permission, locations } });
    }
    if (step.read) await ask('fs/read_text_file', { path: join(cwd, step.read), line: step.line, limit: step.limit });
    if (step.write) await ask('fs/write_text_file', { path: join(cwd, step.write), content: 'written' });
    if (step.call) {
      const params = { name: step.call, arguments: step.args };
      await ask('mcp/message', { serverId: 'errand', requestId: toolCallId, method: 'tools/call', params });
    }
    if (step.spawn) log('pids', { pids: [process.pid, spawn('sleep', ['600'], { detached: true }).pid] });
    while (step.until && !existsSync(inHome(step.until))) await sleep(10);
    if (step.die) {
      console.error(step.die);
      process.exit(0);
    }
    if (step.error) throw new RequestError(-32603, 'It went wrong', step.error);
    if (step.stop) return { stopReason: step.stop, usage: step.usage, _meta: step.meta };
  }
  return { stopReason: 'end_turn' };
}

log('start', { env: process.env, args: process.argv.slice(2) });
agent({ name: 'scripted' })
  .onRequest('initialize', () => ({
    protocolVersion: 1,
    agentCapabilities: { loadSession: canLoad, mcpCapabilities: { acp: true } },
  }))
  .onRequest('session/new', ({ params }) => {
    if (needsLogin) throw RequestError.authRequired();
    log('new', params);
    cwd = params.cwd;
    return { sessionId: 'one', configOptions };
  })
  .onRequest('session/load', async ({ params, client }) => {
    log('load', params);
    cwd = params.cwd;
    const update = { sessionUpdate: 'agent_message_chunk', content: { type: 'text', text: 'History.' } };
    await client.notify('session/update', { sessionId: params.sessionId, update });
    return { configOptions };
  })
  .onRequest('session/set_config_option', ({ params }) => {
    log('option', { value: params.value });
    return { configOptions };
  })
  .onRequest('session/prompt', play)
  .onNotification('session/cancel', () => log('cancel'))
  .connect(ndJsonStream(Writable.toWeb(process.stdout), Readable.toWeb(process.stdin)));
