import { closeSync, fstatSync, openSync, readFileSync, readSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { Script } from 'node:vm';
import { crc32 } from 'node:zlib';
import { mayWrite } from '../../packages/core/src/store/may-write.ts';
import { keepToBytecode } from './v8-flags.ts';

interface Chunk {
  script: Script;
  cacheFile: string;
  sourceSum: number;
  /** 0 when there was no usable cache. */
  cachedBytes: number;
}

const HEAD = '(function(exports,require,module,__filename,__dirname){';
const TAIL = '\n})';
const SUM_BYTES = 4;

const chunks: Chunk[] = [];

/**
 * Compiles a CommonJS file to its wrapper function, with V8's bytecode from an earlier run if there is any. Bytecode
 * is code, so it is kept only beside its source: whoever can write the one can write the other.
 */
export function compile(file: string): Script {
  const source = readWrapped(file);
  const cacheFile = `${file}.${process.version}-${process.platform}-${process.arch}.cache`;
  const sourceSum = crc32(source);
  const cachedData = readCache(cacheFile, sourceSum);
  const script = new Script(source.toString(), { filename: file, cachedData });
  // The queue's cache would take over a megabyte, and its commands wait on a network anyway.
  if (basename(file).startsWith('queue-')) return script;
  const cachedBytes = cachedData && !script.cachedDataRejected ? cachedData.length : 0;
  if (cachedBytes === 0 && mayWrite(dirname(file))) keepToBytecode();
  chunks.push({ script, cacheFile, sourceSum, cachedBytes });
  return script;
}

/** The file is read into its place, since each copy of half a megabyte shows in a short command's time. */
function readWrapped(file: string): Buffer {
  const descriptor = openSync(file, 'r');
  const { size } = fstatSync(descriptor);
  const bytes = Buffer.allocUnsafe(HEAD.length + size + TAIL.length);
  bytes.write(HEAD);
  const end = HEAD.length + readSync(descriptor, bytes, HEAD.length, size, 0);
  closeSync(descriptor);
  return bytes.subarray(0, end + bytes.write(TAIL, end));
}

/** V8 checks its own version and flags, but only the length of the source, and can crash on damaged bytecode. */
function readCache(cacheFile: string, sourceSum: number): Buffer | undefined {
  try {
    const stored = readFileSync(cacheFile);
    const bytecode = stored.subarray(SUM_BYTES);
    return stored.readUInt32LE() === crc32(bytecode, sourceSum) ? bytecode : undefined;
  } catch {
    return undefined;
  }
}

/**
 * V8 compiles a function when it is first called, so a cache holds only what has run. A chunk without one means a new
 * kind of command, which runs more of the other chunks too, so all are renewed. A failed command may have stopped
 * short of its usual path, and leaves the job to the next.
 */
export function keepCodeCaches(exitCode: number): void {
  if (exitCode !== 0 || chunks.every((chunk) => chunk.cachedBytes > 0)) return;
  try {
    chunks.forEach(writeCache);
  } catch {
    // A read-only or full disk costs only speed.
  }
}

function writeCache({ script, cacheFile, sourceSum, cachedBytes }: Chunk): void {
  if (!mayWrite(dirname(cacheFile))) return;
  const bytecode = script.createCachedData();
  if (bytecode.length <= cachedBytes) return;
  const sum = Buffer.alloc(SUM_BYTES);
  sum.writeUInt32LE(crc32(bytecode, sourceSum));
  const draft = `${cacheFile}.${process.pid}`;
  try {
    writeFileSync(draft, Buffer.concat([sum, bytecode]), { flag: 'wx', mode: 0o644 });
    renameSync(draft, cacheFile);
  } finally {
    rmSync(draft, { force: true });
  }
}
