// The source of dist/errand.cjs, which loads the bundle's chunks through their code caches.
import '../setup/node-version.mjs';
import { join } from 'node:path';
import { compile, keepCodeCaches } from './code-cache.ts';
import { calmOptimiser, withUsualFlags } from './v8-flags.ts';

const modules = new Map<string, { exports: object }>();

const isChunk = (name: string): boolean => name.startsWith('./') && name.endsWith('.cjs');

/** The `require` that chunks are given. They all lie beside this file, so other names resolve as they would there. */
function load(name: string): unknown {
  return modules.get(name)?.exports ?? withUsualFlags(() => (isChunk(name) ? runChunk(name) : require(name)));
}
load.resolve = require.resolve;

function runChunk(name: string): object {
  const file = join(__dirname, name);
  const run = compile(file).runInThisContext();
  const chunk = { exports: {} };
  modules.set(name, chunk);
  try {
    run.call(chunk.exports, chunk.exports, load, chunk, file, __dirname);
  } catch (error) {
    // As Node does, so that a second try doesn't get half a module.
    modules.delete(name);
    throw error;
  }
  return chunk.exports;
}

// Every command needs the folder, and Node's own error doesn't say what to do.
try {
  process.cwd();
} catch {
  console.error('errand: The working directory no longer exists. Change to one that does.');
  process.exit(2);
}

// With no work left, this only skips taking the heap apart.
process.once('beforeExit', () => process.exit());
process.once('exit', (exitCode) => withUsualFlags(() => keepCodeCaches(exitCode)));
calmOptimiser();
(load('./main.cjs') as { start(): void }).start();
