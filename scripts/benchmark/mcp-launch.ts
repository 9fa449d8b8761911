import { loadavg } from 'node:os';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { CLI, errands } from './errand.ts';
import { modelServer } from './model-server.ts';
import { Results } from './results.ts';
import { writeFiles } from './write-files.ts';

const WARM_UP = 20;
const LAUNCHES_A_RUN = 20;
const AT_ONCE = 100;

/** Times `launch_agent` on a warm server, from the client's call until the model has the first request. */
export async function mcpLaunch(runs: number, scratch: string): Promise<string> {
  const results = new Results();
  for (const [index, contestant] of errands().entries()) {
    let arrivedAt = 0;
    const model = await modelServer(() => {
      arrivedAt = performance.now();
      return 'Done.';
    });
    const [home, cwd] = [join(scratch, `${index}`), join(scratch, 'project')];
    const { env, files = {} } = contestant.launch(model.url, '', home);
    writeFiles(home, files);
    writeFiles(cwd, {});
    const client = new Client({ name: 'bench', version: '1' });
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp'], cwd, env: { HOME: home, ...env } }),
    );
    async function call(name: string, input: Record<string, unknown>): Promise<unknown> {
      const { isError, content, structuredContent } = await client.callTool({ name, arguments: input });
      if (isError) throw new Error(JSON.stringify(content));
      return structuredContent;
    }
    /** Launches so many, sees each to its end, and gives the time until the last one's request. */
    async function launch(count: number): Promise<number> {
      const started = performance.now();
      const task = { task_category: 'coding', prompt: 'Say done.' };
      await Promise.all(Array.from({ length: count }, () => call('launch_agent', task)));
      for (let left = count; left > 0; ) {
        const { finished } = (await call('wait', {})) as { finished?: { status: string }[] };
        if (!finished?.length || finished.some(({ status }) => status !== 'finished'))
          throw new Error(`An agent did not finish: ${JSON.stringify(finished)}`);
        left -= finished.length;
      }
      return arrivedAt - started;
    }
    try {
      results.add(contestant.name, 'First launch ms', await launch(1));
      for (let at = 1; at < WARM_UP; at++) await launch(1);
      for (let at = 0; at < runs * LAUNCHES_A_RUN; at++)
        results.add(contestant.name, 'Warm launch ms', await launch(1));
      for (let at = 0; at < runs; at++) results.add(contestant.name, `${AT_ONCE} at once ms`, await launch(AT_ONCE));
    } finally {
      await client.close();
      model.close();
    }
  }
  return `Node ${process.versions.node}, load ${loadavg()[0]?.toFixed(1)}, runs: ${runs}\n\n${results.medians()}`;
}
