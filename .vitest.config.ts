import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

const LONGEST = /\/(install\/installing|remote\/failures|isolation\/kill|manual\/(examples|commands))\.test\.ts$/;

/** In a new checkout vitest judges a file by its size, and would leave the run waiting for a short one that is slow. */
class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number => (LONGEST.test(moduleId) ? 0 : 1);
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}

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
    maxWorkers: availableParallelism() + 2,
    sequence: { sequencer: LongestFirst },
  },
});
