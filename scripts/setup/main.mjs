// Installs and builds whatever is out of date. It runs before any dependency is installed, so it uses only Node.
import './node-version.mjs';
import { basename } from 'node:path';
import { restoreGlobalFolder } from './global-git-install.mjs';
import { setUp } from './set-up.mjs';

// `pnpm install` runs `prepare` too, and is only to install. When pnpm packs errand, it runs `prepack`.
const isPnpmPrepare = process.argv.includes('--prepare') && basename(process.env.npm_execpath || '').startsWith('pnpm');

if (!isPnpmPrepare) {
  restoreGlobalFolder();
  setUp().catch((/** @type {Error} */ error) => {
    console.error(`errand could not be set up: ${error.message}`);
    process.exitCode = 2;
  });
}
