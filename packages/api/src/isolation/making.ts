import { relative } from 'node:path';
import { allEnded } from '@errand/core';
import type { StepContext } from '@errand/runner';
import { openSandbox } from '@errand/tools';
import {
  type Copy,
  folderIn,
  fuseFor,
  ignoredIn,
  leaveAsSpare,
  lend,
  makeCopy,
  makeFromSpare,
  mountLent,
  removeCopy,
  staysIgnored,
  unmountLent,
} from '@errand/workspace';
import { type Isolation, setupIn } from './isolation.ts';
import { sparesFolder } from './layout.ts';
import type { Preparation } from './preparation.ts';
import { NO_IGNORED_FILES } from './wording.ts';

const TOLD_OUTPUT = 2000;

function warnOf(obstacle: string | undefined, { emit }: StepContext): void {
  const message = `The copy is a plain worktree, without ignored files, since fuse-overlay can't be used (${obstacle}).`;
  if (obstacle) emit({ type: 'warning', message });
}

/** For a copy that an earlier attempt left. */
export async function reopen({ state }: Copy, context: StepContext): Promise<void> {
  await unmountLent(state);
  warnOf(await mountLent(state), context);
}

/** For a copy whose work is stored. */
export const clearAway = ({ preparation, folders }: Isolation, copy: Copy): Promise<void> =>
  preparation.lendsIgnored ? leaveAsSpare(copy, sparesFolder(folders)) : removeCopy(copy.state);

/** As far as can be known before the copy is made. */
export const willLend = ({ preparation, source, setup }: Isolation, copy: Copy): boolean =>
  preparation.lendsIgnored && typeof fuseFor(source, copy, setup.env) !== 'string';

/** What came of making a copy. */
export interface Prepared {
  /** What the agent should know of it. */
  told: string;
  /** Whether git is sure to see the commit's files there, and no others. */
  isClean: boolean;
}

const PLAIN: Prepared = { told: NO_IGNORED_FILES, isClean: true };

async function make(isolation: Isolation, copy: Copy, commit: string, context: StepContext): Promise<Prepared> {
  const { source, folders, preparation, setup } = isolation;
  if (!preparation.lendsIgnored) return makeCopy(copy, commit, context.signal).then(() => PLAIN);
  const fuse = fuseFor(source, copy, setup.env);
  const making = makeFromSpare(copy, commit, sparesFolder(folders), context.signal);
  if (typeof fuse === 'string') return making.then(() => fallBack(fuse, context));
  const listing = isolation.secrets(source).then((isSecret) => ignoredIn(source, copy, isSecret));
  const [, ignored] = await allEnded([making, listing]);
  const obstacle = await lend(fuse, ignored, copy);
  if (obstacle !== undefined) return fallBack(obstacle, context);
  return { told: '', isClean: await staysIgnored(ignored, copy) };
}

function fallBack(obstacle: string, context: StepContext): Prepared {
  warnOf(obstacle, context);
  return PLAIN;
}

/** Makes a copy. A set-up command that fails is the agent's to work around. */
export async function prepare(
  isolation: Isolation,
  copy: Copy,
  commit: string,
  context: StepContext,
): Promise<Prepared> {
  const { command } = isolation.preparation;
  const made = await make(isolation, copy, commit, context);
  return command ? { told: await setUp(command, copy, context), isClean: false } : made;
}

async function setUp(command: NonNullable<Preparation['command']>, copy: Copy, context: StepContext): Promise<string> {
  const { text, timeoutSeconds } = command;
  const inCopy = await setupIn(command.setup, copy);
  folderIn(copy, relative(copy.root, inCopy.cwd));
  const sandbox = openSandbox(inCopy);
  const { exitCode, timedOut, output } = await sandbox
    .run(text, { timeoutSeconds, signal: context.signal })
    .finally(() => sandbox.close());
  if (exitCode === 0) return `The set-up command \`${text}\` succeeded.`;
  const how = timedOut ? `didn't end within ${timeoutSeconds} s` : `failed with exit code ${exitCode}`;
  const message = `The set-up command \`${text}\` ${how}.`;
  if (!context.signal.aborted) context.emit({ type: 'warning', message });
  return `${message}\n\n${output.slice(-TOLD_OUTPUT)}`.trimEnd();
}
