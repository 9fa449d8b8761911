// Preloaded into errand: what comes down a pipe or socket arrives a byte at a time, as it may on a busy machine.
import { Socket } from 'node:net';

const { push } = Socket.prototype;
Socket.prototype.push = function (chunk) {
  if (chunk === null) return push.call(this, chunk);
  return [...chunk].map((byte) => push.call(this, Buffer.of(byte))).at(-1);
};
