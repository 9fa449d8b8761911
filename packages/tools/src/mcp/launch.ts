import { existsSync, statSync } from 'node:fs';
import { delimiter, isAbsolute, parse } from 'node:path';
import {
  checkBaseUrl,
  fillHeaders,
  fillVariables,
  homeFolder,
  isInside,
  isSwayed,
  type Services,
  UsageError,
  userPath,
} from '@errand/core';
import type { ToolSetup } from '../setup.ts';

export type Definition = NonNullable<ReturnType<Services['mcpServers']['get']>>;

export interface ProgramLaunch {
  argv: [string, ...string[]];
  cwd: string;
  env: Record<string, string>;
}

export type Launch = ProgramLaunch | { url: string; headers: Record<string, string> };

const INHERITED: RegExp =
  /^(HOME|USER|LOGNAME|SHELL|LANG|LC_ALL|TZ|TMPDIR|TE?MP|(LOCAL)?APPDATA|COMSPEC|HOME(DRIVE|PATH)|PATHEXT|PROGRAMFILES|SYSTEM(DRIVE|ROOT)|USER(NAME|PROFILE))$/i;

/** How to reach a server, with its placeholders filled in. A fault in its definition is a UsageError. */
export async function launchOf(
  definition: Definition,
  setup: Pick<ToolSetup, 'cwd' | 'env' | 'redactor'>,
): Promise<Launch> {
  const { command, args = [], baseFolder } = definition;
  const variables = { ...setup.env, workspace: setup.cwd };
  const fill = (template: string): string => {
    const values: string[] = [];
    const text = fillVariables(template, variables, 'its definition', values);
    setup.redactor.add(...values.filter((value) => !isAbsolute(value)));
    return text;
  };

  const address = definition.httpUrl ?? definition.url;
  if (address !== undefined && command === undefined) {
    const url = fill(address);
    checkBaseUrl(url, 'its url');
    return { url, headers: fillHeaders(definition.headers ?? {}, variables).headers };
  }
  if (command === undefined || address !== undefined)
    throw new UsageError('it needs a "command" or a "url". Give it exactly one.');

  // npx, python -m and their like prefer what lies in the folder where they start, and `npm run` puts it on the PATH.
  const isOutside = (path: string): boolean => existsSync(path) && !isSwayed(path, setup);
  const home = homeFolder();
  // A task in the home folder or above it is in no checkout, and the user's own programs lie there.
  const isCheckout = !isInside(setup.cwd, home);
  const base = baseFolder ?? (isOutside(home) ? home : parse(process.execPath).root);
  const folders = (setup.env.PATH ?? setup.env.Path ?? '').split(delimiter);
  const cwd = userPath(fill(definition.cwd ?? '.'), base);
  if (!existsSync(cwd) || !statSync(cwd).isDirectory())
    throw new UsageError(`its cwd, ${cwd}, is not a folder. Correct it.`);
  const env = Object.fromEntries([
    ...Object.entries(setup.env).filter(([name, value]) => value !== undefined && INHERITED.test(name)),
    ['PATH', folders.filter(baseFolder === undefined && isCheckout ? isOutside : isAbsolute).join(delimiter)],
    ...Object.entries(definition.env ?? {}).map(([name, value]) => [name, fill(value)]),
  ]);
  const program = fill(command);
  return { argv: [program.startsWith('~') ? userPath(program, cwd) : program, ...args.map(fill)], cwd, env };
}
