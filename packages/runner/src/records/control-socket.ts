import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';

/** macOS allows 104 bytes, Linux 108, and a longer path is cut without a word. */
const LONGEST_PATH = 100;

export interface ControlSocket {
  path: string;
  close(): void;
}

/** A run is alive for as long as its socket answers. A process id can't prove that, since ids are reused. */
export async function openControlSocket(runFolder: string, runId: string): Promise<ControlSocket> {
  if (process.platform === 'win32') return listen(`\\\\.\\pipe\\errand-${runId}`);
  const beside = join(runFolder, 'control');
  // Shared and network folders often can't hold a socket.
  const socket = Buffer.byteLength(beside) <= LONGEST_PATH ? await listen(beside).catch(() => undefined) : undefined;
  if (socket) return socket;
  const scratch = mkdtempSync('/tmp/errand-');
  return listen(join(scratch, 'control'), () => rmSync(scratch, { recursive: true, force: true }));
}

async function listen(path: string, cleanUp?: () => void): Promise<ControlSocket> {
  const server = createServer((client) => client.destroy()).unref();
  await once(server.listen(path), 'listening');
  return {
    path,
    close() {
      server.close();
      cleanUp?.();
    },
  };
}

export async function isAlive(path: string): Promise<boolean> {
  const client = connect(path);
  const alive = await once(client, 'connect').then(
    () => true,
    (error: NodeJS.ErrnoException) => error.code === 'EAGAIN',
  );
  client.destroy();
  return alive;
}
