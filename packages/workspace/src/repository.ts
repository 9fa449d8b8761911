import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { type Environment, projectRoot, trustedProgram, UsageError, userPath } from '@errand/core';
import { type Git, gitOn, withoutDrivers } from './git.ts';
import { shown, unlisted } from './names.ts';

/** The user's repository. Every snapshot and branch is stored in it, also those of a copy of a copy. */
export interface Repository {
  root: string;
  gitDir: string;
  /** The git folder that its work trees share. */
  common: string;
  objectFormat: string;
  config: ReadonlyMap<string, string>;
  git: Git;
  /** Where the user's own ignore rules are, for every repository. */
  globalExcludes(): Promise<string>;
  /** For a repository that an agent could write. Use it only to read refs and the index, which runs nothing. */
  peek(root: string): Git;
}

/** `merge-tree --write-tree` came with it. */
const OLDEST_GIT = { major: 2, minor: 38 } as const;

export async function openRepository(cwd: string, env: Environment): Promise<Repository> {
  const root = projectRoot(cwd);
  if (!existsSync(join(root, '.git')))
    throw new UsageError(`Isolation needs a git repository, and ${cwd} is not in one. Run git init there.`);
  const program = trustedProgram('git', { cwd, env });
  if (!program) throw new UsageError('Isolation needs git. Install it.');
  const peek = (folder: string): Git => gitOn(program, join(folder, '.git'), folder, env);
  const version = (await peek(root)(['version'])).trim();
  const [major = 0, minor = 0] = version.match(/\d+/g)?.map(Number) ?? [];
  if ((major - OLDEST_GIT.major || minor - OLDEST_GIT.minor) < 0)
    throw new UsageError(
      `Isolation needs git ${OLDEST_GIT.major}.${OLDEST_GIT.minor} or later, and this is ${version}. Upgrade it.`,
    );
  const [places, settings] = await Promise.all([
    peek(root)(['rev-parse', '--path-format=absolute', '--git-dir', '--git-common-dir', '--show-object-format']),
    peek(root)(['config', '--list', '-z']),
  ]);
  const [gitDir = '', common = '', objectFormat = ''] = shown(places).split('\n');
  const config = new Map(
    unlisted(shown(settings)).map((entry) => {
      const [key = '', ...value] = entry.split('\n');
      return [key, value.join('\n')];
    }),
  );
  const git = gitOn(program, gitDir, root, env, withoutDrivers([...config.keys()]));
  const globalExcludes = async (): Promise<string> => {
    // A repository's own setting could name any file, and the agent gets to read this one.
    const args = ['config', '--global', '--includes', '--path', '-z', 'core.excludesFile'];
    const [named] = config.has('core.excludesfile') ? unlisted(shown(await git(args, { answers: [1, 128] }))) : [];
    return userPath(named ?? join(env.XDG_CONFIG_HOME || '~/.config', 'git', 'ignore'), root);
  };
  return { root, gitDir, common, objectFormat, config, git, globalExcludes, peek };
}

async function findObject(git: Git, revision: string): Promise<string | undefined> {
  const found = await git(['rev-parse', '--verify', '--quiet', '--end-of-options', revision], { answers: [1] });
  return /^[0-9a-f]{40,64}$/m.exec(found)?.[0];
}

export const findCommit = ({ git }: Pick<Repository, 'git'>, name: string): Promise<string | undefined> =>
  findObject(git, `${name}^{commit}`);

/** Commits a tree, or gives the parent itself when that has the same tree. */
export async function commitOn(
  repository: Repository,
  parent: string | undefined,
  tree: string,
  message: string,
): Promise<string> {
  const isSame = parent !== undefined && (await findObject(repository.git, `${parent}^{tree}`)) === tree;
  return isSame ? parent : newCommit(repository, parent, tree, message);
}

export async function newCommit(
  { git }: Repository,
  parent: string | undefined,
  tree: string,
  message: string,
): Promise<string> {
  // With a fixed date the same files give the same commit, so the agent is told the same and a recording still fits.
  const env = { GIT_AUTHOR_DATE: '946684800 +0000', GIT_COMMITTER_DATE: '946684800 +0000' };
  const parents = parent ? ['-p', parent] : [];
  return (await git(['commit-tree', '--no-gpg-sign', '-m', message, ...parents, tree], { env })).trim();
}

/** Only the process that has a run writes its refs, so a lock on one was left by a kill. */
export async function setRef({ git, common }: Repository, ref: string, commit: string): Promise<void> {
  await rm(join(common, `${ref}.lock`), { force: true });
  await git(['update-ref', ref, commit]);
}

/** Where it is noted which commits of a branch have been merged. */
export const receiptsOf = ({ common }: Pick<Repository, 'common'>, ref: string): string =>
  join(common, 'errand', 'merged', ref);

export const dropReceipts = (repository: Repository, prefix: string): Promise<void> =>
  rm(receiptsOf(repository, prefix), { recursive: true, force: true });

export async function listRefs({ git }: Repository, prefix: string): Promise<string[]> {
  return (await git(['for-each-ref', '--format=%(refname)', prefix])).match(/.+/g) ?? [];
}

export async function dropRefs({ git }: Repository, refs: readonly string[]): Promise<void> {
  await git(['update-ref', '--stdin'], { input: refs.map((ref) => `delete ${ref}\n`).join('') });
}
