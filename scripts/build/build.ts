import { chmodSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'rolldown';
import { precompiledValidators } from './precompiled-validators.ts';

const root: string = join(import.meta.dirname, '../..');
const dist: string = join(root, 'dist');

rmSync(dist, { recursive: true, force: true });
await build({
  cwd: root,
  input: { errand: 'packages/cli/src/main.ts' },
  platform: 'node',
  // ripgrep ships a binary; typescript is an optional loader of cosmiconfig's that errand never uses.
  external: ['@vscode/ripgrep', 'typescript'],
  // Some packages' `main` is a UMD file, whose imports a bundler can't follow.
  resolve: { mainFields: ['module', 'main'] },
  plugins: [precompiledValidators()],
  // CommonJS starts faster than an ES module, and each dynamic import stays a file of its own.
  output: { dir: dist, format: 'cjs', minify: true, entryFileNames: '[name].cjs', chunkFileNames: '[name]-[hash].cjs' },
});
chmodSync(join(dist, 'errand.cjs'), 0o755);
