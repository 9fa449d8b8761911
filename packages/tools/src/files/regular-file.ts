import { closeSync, constants, lstatSync, openSync, readSync, type Stats } from 'node:fs';
import { ToolError } from '../tool.ts';
import type { Place } from './confine.ts';

/** Refuses folders, and the pipes and devices on which a read or a write could wait for ever. */
export function requireFile({ name }: Place, stats: Stats): void {
  if (stats.isDirectory()) throw new ToolError(`${name} is a folder. Name a file.`);
  if (!stats.isFile()) throw new ToolError(`${name} is a pipe, socket or device. Name an ordinary file.`);
}

/** At most `length` bytes of a file, from `position` on. */
export function readPart(place: Place, position: number, length: number): Buffer {
  const stats = lstatSync(place.path);
  requireFile(place, stats);
  // The flags cover a swap for a link or a pipe since the check.
  const file = openSync(place.path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const bytes = Buffer.allocUnsafe(Math.max(0, Math.min(length, stats.size - position)));
    let filled = 0;
    for (let count = -1; count !== 0 && filled < bytes.length; filled += count) {
      count = readSync(file, bytes, filled, bytes.length - filled, position + filled);
    }
    return bytes.subarray(0, filled);
  } finally {
    closeSync(file);
  }
}
