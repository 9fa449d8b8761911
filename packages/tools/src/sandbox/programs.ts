import { delimiter, isAbsolute, join } from 'node:path';
import { entryAt, foldersAbove, follow, holds } from '../files/links.ts';
import type { ToolSetup } from '../setup.ts';

type Where = Pick<ToolSetup, 'cwd' | 'env'>;

const SYSTEM_PATH: readonly string[] = ['/usr/bin', '/bin'];

/** Whether a checkout, or a command, has a say in what a path leads to. */
export function isSwayed(path: string, { cwd, env }: Where): boolean {
  const checkouts = foldersAbove(cwd).filter((folder) => folder !== env.HOME && entryAt(join(folder, '.git')));
  const { end, links } = follow(cwd, path, true);
  return !isAbsolute(path) || [end, ...links].some((step) => [cwd, ...checkouts].some((top) => holds(top, step)));
}

/** Finds a program that errand itself runs, outside the sandbox. One that the checkout supplies is passed over. */
export function trustedProgram(name: string, where: Where): string | undefined {
  const file = process.platform === 'win32' ? `${name}.exe` : name;
  return [...(where.env.PATH ?? where.env.Path ?? '').split(delimiter), ...SYSTEM_PATH]
    .map((folder) => join(folder, file))
    .find(
      (path) =>
        entryAt(path) && ((where.cwd === '/' && SYSTEM_PATH.includes(join(path, '..'))) || !isSwayed(path, where)),
    );
}
