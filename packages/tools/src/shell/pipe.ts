import { spawnSync } from 'node:child_process';
import { closeSync, constants, openSync } from 'node:fs';
import { Socket } from 'node:net';
import type { Readable } from 'node:stream';
import { entryAt } from '../files/links.ts';

export interface Pipe {
  /** The end to hand to a child. */
  input: number;
  /** Closes errand's own copy of `input`, and gives the other end. */
  handOver(): Readable;
}

/** Node's own pipes are sockets, on which `> /dev/stderr` fails. One named pipe also keeps both streams in order. */
export function openPipe(path: string, mkfifo: string): Pipe {
  if (!entryAt(path)) spawnSync(mkfifo, [path]);
  const output = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  const input = openSync(path, constants.O_WRONLY);
  return {
    input,
    handOver() {
      closeSync(input);
      return new Socket({ fd: output, writable: false });
    },
  };
}
