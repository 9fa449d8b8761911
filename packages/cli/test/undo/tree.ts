import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';

/** Every entry below a folder, with its mode and content. */
export function treeOf(folder, prefix = '') {
  const entries = readdirSync(folder).flatMap((name) => {
    const [path, key] = [join(folder, name), prefix + name];
    const stats = lstatSync(path);
    const mode = (stats.mode & 0o777).toString(8);
    if (stats.isSymbolicLink()) return [[key, `-> ${readlinkSync(path)}`]];
    if (stats.isFile()) return [[key, `${mode} ${readFileSync(path, 'latin1')}`]];
    return name === '.git' ? [] : [[key, `${mode} folder`], ...Object.entries(treeOf(path, `${key}/`))];
  });
  return Object.fromEntries(entries);
}

export const write = (path, content) => ['write', { path, content }];
export const edit = (path, from, to) => ['edit', { path, old_string: from, new_string: to }];
export const remove = (path) => ['delete', { path }];
export const move = (from, to) => ['move', { from, to }];
export const read = (path) => ['read', { path }];
export const bash = (command) => ['bash', { command }];
