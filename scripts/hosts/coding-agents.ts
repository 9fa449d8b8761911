import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import type { Contestant, Launch } from '../benchmark/contestant.ts';
import { CLI } from '../benchmark/errand.ts';
import { measure } from '../benchmark/measure.ts';
import { modelServer } from '../benchmark/model-server.ts';
import type { ToolCall } from '../benchmark/protocols.ts';
import { writeFiles } from '../benchmark/write-files.ts';
import { onStage } from './stage.ts';

const PERMITTED = { '.claude/settings.json': JSON.stringify({ permissions: { allow: ['mcp__errand'] } }) };

/** Adds errand to a host by the documented line. The host's scripted model launches an agent, and repeats its answer. */
export async function checkCodingAgent(host: Contestant): Promise<void> {
  const answer = randomUUID();
  const call = (name: string, args: object): ToolCall =>
    host.name.startsWith('Codex') ? { name, namespace: 'mcp__errand', args } : { name: `mcp__errand__${name}`, args };
  const script = [
    call('launch_agent', { task_category: 'coding', prompt: 'Name the code word.' }),
    call('wait', { verbose: true }),
  ];
  const worker = await modelServer(() => answer);
  const lead = await modelServer((requests) => {
    const request = String(requests.at(-1));
    if (!request.includes('launch_agent')) return 'I was offered no launch_agent.';
    return script.shift() ?? (request.includes(answer) ? answer : `No answer came: ${request.slice(-1500)}`);
  });
  await onStage(worker.url, async ({ home, project }) => {
    const { command, env, files } = host.launch(lead.url, 'Ask a subagent for the code word.', home);
    writeFiles(home, { ...files, ...PERMITTED });
    const run = (words: Launch['command']): ReturnType<typeof measure> =>
      measure('ms', { command: words, env: { HOME: home, ...env } }, project);
    await run([command[0], 'mcp', 'add', 'errand', '--', CLI, 'mcp']);
    assert.equal((await run(command)).stdout.trim(), answer);
    assert.match(String(worker.requests[0]), /Name the code word/);
  }).finally(() => [worker, lead].map((server) => server.close()));
}
