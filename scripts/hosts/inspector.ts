import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { CLI } from '../benchmark/errand.ts';
import { modelServer } from '../benchmark/model-server.ts';
import { onStage } from './stage.ts';

/**
 * Calls every tool from the Inspector's CLI. It starts a server for each call, so the agent is interrupted as soon as
 * it is launched, and no request for permission can be open.
 */
export async function checkInspector(folder: string, nodeFolder: string): Promise<void> {
  const model = await modelServer(() => new Promise(() => {}));
  await onStage(model.url, async ({ home, project }) => {
    async function inspect(...args: string[]): Promise<string> {
      const words = ['--cli', process.execPath, CLI, 'mcp', '--method', ...args];
      const { stdout } = spawn(join(folder, 'node_modules/.bin/mcp-inspector'), words, {
        cwd: project,
        env: { HOME: home, PATH: `${nodeFolder}:${process.env.PATH}` },
        stdio: ['ignore', 'pipe', 'inherit'],
        timeout: 60_000,
      });
      return text(stdout);
    }
    const uncalled = new Set(JSON.parse(await inspect('tools/list')).tools.map(({ name }: { name: string }) => name));
    async function call(tool: string, expected: RegExp, ...args: string[]): Promise<string> {
      const given = args.flatMap((arg) => ['--tool-arg', arg]);
      const [{ text: result }] = JSON.parse(await inspect('tools/call', '--tool-name', tool, ...given)).content;
      assert.match(result, expected);
      uncalled.delete(tool);
      return result;
    }
    const launched = await call('launch_agent', /"processing"/, 'task_category=coding', 'prompt=Look.', 'max_turns=3');
    const agent = `agent_id=${JSON.parse(launched).agent_id}`;
    await call('wait', /"errored"/, 'timeout_seconds=5');
    await call('poll_agent', /"alive":false/, agent, 'verbose=true');
    await call('list_agents', /"cwd_basename":"project"/);
    await call('send_message', /resumed/, agent, 'message=Go on.');
    await call('respond_permission', /waiting for no permission/, agent, 'decision=deny');
    await call('kill_agent', /already ended/, agent);
    await call('get_status', /"worker"/);
    await call('orchestration-mode', /"orchestration_mode":true/, 'enabled=true');
    await call('model-selection-mode', /"window_remaining_ms":1800000/, 'mode=user-approved-overrides');
    assert.deepEqual([...uncalled], []);
  }).finally(() => model.close());
}
