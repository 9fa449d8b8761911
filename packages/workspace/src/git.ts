import { spawn } from 'node:child_process';
import { addAbortListener, once } from 'node:events';
import { buffer } from 'node:stream/consumers';
import { type Environment, UsageError } from '@errand/core';

export interface GitOptions {
  /** One character for each byte, as the output is. */
  input?: string;
  workTree?: string;
  index?: string;
  env?: Record<string, string>;
  /** Exit codes that are an answer, and no failure. */
  answers?: readonly number[];
  /** Ends git, which then fails. */
  signal?: AbortSignal | undefined;
}

export type Git = (args: readonly string[], options?: GitOptions) => Promise<string>;

const LONGEST_MS = 600_000;
/** Git may complain of every file in a tree. */
const TOLD_LINES = 5;

/** A hook, a monitor or a filter may be a script in the tree, which an agent may have written. None is ever run. */
const INERT: Readonly<Record<string, string>> = {
  'core.hooksPath': '/dev/null',
  'core.fsmonitor': 'false',
  'core.splitIndex': 'false',
  'core.untrackedCache': 'false',
  'core.sparseCheckout': 'false',
  'core.ignoreStat': 'false',
  'core.safecrlf': 'false',
  'index.sparse': 'false',
  'submodule.recurse': 'false',
  'merge.directoryRenames': 'false',
};

/** The settings that switch off the filters and merge drivers among these keys. */
export function withoutDrivers(keys: readonly string[]): Record<string, string> {
  return Object.fromEntries(
    keys.flatMap((key) => {
      if (/^merge\..*\.driver$/s.test(key)) return [[key, 'exit 1']];
      return /^filter\..*\.(clean|smudge|process|required)$/s.test(key) ? [[key, '']] : [];
    }),
  );
}

/** Runs git's plumbing on one repository, whatever the caller's own git variables say. */
export function gitOn(
  program: string,
  gitDir: string,
  root: string,
  caller: Environment,
  settings: Record<string, string> = {},
): Git {
  const config = Object.entries({ ...INERT, ...settings });
  const env = {
    ...Object.fromEntries(
      Object.entries(caller).filter(([name]) => !/^GIT_(?!CONFIG_(GLOBAL|(NO)?SYSTEM))/.test(name)),
    ),
    ...Object.fromEntries(
      config.flatMap(([key, value], at) => [
        [`GIT_CONFIG_KEY_${at}`, key],
        [`GIT_CONFIG_VALUE_${at}`, value],
      ]),
    ),
    GIT_CONFIG_COUNT: String(config.length),
    GIT_DIR: gitDir,
    GIT_ALLOW_PROTOCOL: 'none',
    GIT_NO_REPLACE_OBJECTS: '1',
    GIT_AUTHOR_NAME: 'errand',
    GIT_AUTHOR_EMAIL: 'errand@localhost',
    GIT_COMMITTER_NAME: 'errand',
    GIT_COMMITTER_EMAIL: 'errand@localhost',
  };
  return async (args, { input = '', workTree = root, index, env: more, answers = [], signal } = {}) => {
    // In a group of its own, so that Ctrl-C doesn't cut short the saving of the work that it interrupts.
    const child = spawn(program, args, {
      cwd: workTree,
      env: { ...env, GIT_WORK_TREE: workTree, GIT_INDEX_FILE: index, ...more },
      detached: process.platform !== 'win32',
      timeout: LONGEST_MS,
    });
    const stopping = signal && addAbortListener(signal, () => child.kill());
    child.stdin.on('error', () => {}).end(input, 'latin1');
    const [output, errors, [code]] = await Promise.all([
      buffer(child.stdout),
      buffer(child.stderr),
      once(child, 'close'),
    ]).finally(() => stopping?.[Symbol.dispose]());
    if (code === 0 || answers.includes(code)) return output.toString('latin1');
    const command = args.find((arg, at) => arg !== '-c' && args[at - 1] !== '-c');
    const cause = errors.toString().trim().split('\n').slice(-TOLD_LINES).join('\n');
    throw new UsageError(`git ${command} failed in ${workTree} (${cause || 'it was stopped'}).`);
  };
}
