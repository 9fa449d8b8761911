import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** @type {string} */
export const ROOT = join(fileURLToPath(import.meta.url), '../../..');

/** @type {string} An ignored folder for what the set-up keeps between runs. */
export const SCRATCH = join(ROOT, '.cache');

/** @type {{ name: string, packageManager: string }} */
export const MANIFEST = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));

/**
 * @param {string} name
 * @returns {string[]} The path of `name` in each package.
 */
export function inEachPackage(name) {
  return readdirSync(join(ROOT, 'packages'))
    .sort()
    .map((folder) => join('packages', folder, name));
}

/**
 * @param {string[]} paths Files and folders of the checkout, which need not exist.
 * @returns {string} A hash of their names and contents.
 */
export function fingerprint(paths) {
  const hash = createHash('sha256');
  /** @type {(path: string) => void} */
  const add = (path) => {
    const file = join(ROOT, path);
    if (!existsSync(file)) return;
    if (statSync(file).isDirectory()) for (const name of readdirSync(file).sort()) add(join(path, name));
    else hash.update(`\0${path}\0`).update(readFileSync(file));
  };
  paths.forEach(add);
  return hash.digest('hex');
}
