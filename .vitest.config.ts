import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['packages/*/test/**/*.test.ts'],
    testTimeout: 60_000,
    hookTimeout: 120_000,
    // The default second is too short for a process to start on a busy machine.
    expect: { poll: { timeout: 20_000 } },
    // A process for each file would load Node, vitest and the harness anew. So a test puts back any global it changes.
    isolate: false,
    // More workers than cores, since many tests wait for a timer or a server.
    maxWorkers: availableParallelism() + 3,
  },
});
