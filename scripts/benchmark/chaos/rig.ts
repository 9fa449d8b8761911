import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { CLI, PROVIDERS } from '../errand.ts';
import { type Reply, STREAMS } from '../protocols.ts';
import { writeFiles } from '../write-files.ts';

export interface Member {
  url: string;
  /** Drops its connections, and refuses new ones. */
  kill(): void;
}

/** `eventsOf` puts a reply in the protocol that the request came in. */
export type Handler = (body: string, response: ServerResponse, eventsOf: (reply: Reply) => string) => void;

export async function member(handle: Handler): Promise<Member> {
  let count = 0;
  const server = createServer(async (request, response) => {
    const body = await text(request).catch(() => undefined);
    const stream = STREAMS[request.url ?? ''];
    if (stream && body) handle(body, response, (reply) => stream(reply, ++count));
    else response.writeHead(404).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    kill: () => server.close().closeAllConnections(),
  };
}

/** Stores the subagent `agent` on a balancer of these members, each on another protocol. */
export function storeBalancer(folder: string, members: readonly Member[], settings: object = {}): void {
  const profiles = members.map(({ url }, index) => [
    `errand/profiles/m${index}.json`,
    JSON.stringify({
      version: 1,
      provider: Object.values(PROVIDERS)[index],
      model: 'mock-model',
      ephemeralSettings: { 'base-url': url, ...settings },
    }),
  ]);
  const balancer = { type: 'loadbalancer', policy: 'failover', profiles: members.map((_, index) => `m${index}`) };
  writeFiles(folder, {
    ...Object.fromEntries(profiles),
    'errand/profiles/all.json': JSON.stringify(balancer),
    'errand/subagents/agent.json': JSON.stringify({ name: 'agent', profile: 'all', systemPrompt: 'Be brief.' }),
  });
  writeFiles(join(folder, 'project'), {});
}

/** Runs a script in the built CLI, and gives what it printed. */
export async function runScript(folder: string, lines: readonly string[], signal: AbortSignal): Promise<string> {
  const child = spawn(process.execPath, [CLI, '--script', '-', '--quiet'], {
    cwd: join(folder, 'project'),
    env: { PATH: process.env.PATH, HOME: join(folder, 'home'), ERRAND_HOME: join(folder, 'errand') },
    signal,
  });
  child.stdin.end(lines.join('\n'));
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  if (stdout === '') throw new Error(`errand exited with ${code} and printed nothing: ${stderr}`);
  return stdout;
}
