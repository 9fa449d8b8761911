import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';

/** Starts a process, and resolves once it has printed `text`. */
export function started(command: string[], text: string, cwd: string, env: NodeJS.ProcessEnv): Promise<ChildProcess> {
  const [program = '', ...args] = command;
  const child = spawn(program, args, { cwd, env: { PATH: process.env.PATH, ...env } });
  return new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr])
      stream.on('data', (chunk) => String(chunk).includes(text) && resolve(child));
    child.on('error', reject).on('exit', () => reject(new Error(`${program} ended before it was ready.`)));
  });
}

export async function freePort(): Promise<string> {
  const probe = createServer();
  await once(probe.listen(0, '127.0.0.1'), 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return String(port);
}
