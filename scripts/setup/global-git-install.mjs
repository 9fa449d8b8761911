import { existsSync, lstatSync, mkdirSync, readdirSync, realpathSync, renameSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { MANIFEST, ROOT } from './checkout.mjs';

/**
 * Mends `npm install -g GIT_URL`. npm prepares its temporary clone with a second install, which inherits `-g`, sets
 * the package's real folder aside and links the clone in its place. Left so, npm reports success, deletes the clone
 * and leaves a dangling link.
 * @returns {void}
 */
export function restoreGlobalFolder() {
  const { _PACOTE_NO_PREPARE_: isGitInstall, npm_config_global_prefix: prefix } = process.env;
  if (!isGitInstall || !prefix) return;
  const modules = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules');
  const folder = join(modules, MANIFEST.name);
  if (!existsSync(folder) || !lstatSync(folder).isSymbolicLink() || realpathSync(folder) !== realpathSync(ROOT)) return;

  unlinkSync(folder);
  const setAside = readdirSync(modules).find((name) => name.startsWith(`.${MANIFEST.name}-`));
  if (setAside) renameSync(join(modules, setAside), folder);
  else mkdirSync(folder);
}
