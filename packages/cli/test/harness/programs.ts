// Tests start these programs over a hundred times. Bundled, they start in half the time that their SDKs' files take.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fingerprint, SCRATCH } from '../../../../scripts/setup/checkout.mjs';
import { withLock } from '../../../../scripts/setup/lock.mjs';

const FOLDER = join(SCRATCH, 'test-programs');

await withLock(`${FOLDER}.lock`, () => {
  const [stamp, inputs] = [join(FOLDER, '.built'), fingerprint(['pnpm-lock.yaml', 'packages/cli/test/harness'])];
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === inputs) return;
  execFileSync(process.execPath, [join(import.meta.dirname, 'bundle-programs.mjs'), FOLDER]);
  writeFileSync(stamp, inputs);
});

export const ACP_AGENT = join(FOLDER, 'acp-agent.mjs');
export const MCP_PROGRAM = join(FOLDER, 'mcp-program.mjs');
export const FILESYSTEM_SERVER = join(FOLDER, 'filesystem-server.mjs');
