import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished } from 'vitest';
import { ERRAND } from '../harness/user.ts';

/** The official client, connected to a new `errand mcp` of this user's. */
export async function newHost(user, args = [], cwd = user.project, options = {}) {
  const client = new Client({ name: 'test', version: '1' }, options);
  const command = { command: process.execPath, args: [ERRAND, 'mcp', ...args] };
  const transport = new StdioClientTransport({ ...command, cwd, env: user.env, stderr: 'ignore' });
  await client.connect(transport);
  onTestFinished(() => client.close());

  async function call(name, input = {}, options = undefined) {
    const { isError, content, structuredContent } = await client.callTool({ name, arguments: input }, options);
    expect(isError, content[0].text).toBeFalsy();
    expect(JSON.parse(content[0].text)).toEqual(structuredContent);
    return structuredContent;
  }
  async function refusal(name, input = {}) {
    const { isError, content } = await client.callTool({ name, arguments: input });
    expect(isError, content[0].text).toBe(true);
    return content[0].text;
  }
  const task = (input) => ({ task_category: 'coding', prompt: 'Do the job.', ...input });
  const launch = async (input = {}) => (await call('launch_agent', task(input))).agent_id;
  const next = async () => (await call('wait', { verbose: true })).finished[0];
  return {
    client,
    transport,
    call,
    refusal,
    launch,
    next,
    refusedLaunch: (input = {}) => refusal('launch_agent', task(input)),
    /** Launches an agent, and gives the report of its end. */
    run: (input = {}) => launch(input).then(next),
  };
}
