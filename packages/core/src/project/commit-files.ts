import { join } from 'node:path';
import type { Result } from 'execa';
import { BrokenFileError } from '../store/document.ts';
import { decodeText, tooLarge } from '../text-file.ts';
import { UsageError } from '../usage-error.ts';
import { wayFrom } from '../way.ts';
import { trustedProgram } from './programs.ts';
import { isInside, projectRoot } from './project.ts';

/** A commit's files, by the paths that they would have in the working tree. Links within the commit are followed. */
export interface CommitFiles {
  /** What is directly in some folders. */
  inFolders(folders: readonly string[]): Promise<string[]>;
  /** Every file at or under some paths. */
  under(paths: readonly string[]): Promise<string[]>;
  /** What is no file in the commit has no bytes. */
  readAll(paths: readonly string[]): Promise<Map<string, Uint8Array | undefined>>;
  read(path: string, limit: number): Promise<string>;
}

type Answer = Result<{ encoding: 'buffer'; reject: false }>;

const textOf = (bytes: Uint8Array | undefined): string => Buffer.from(bytes ?? []).toString();

const LINK = '120000';
const SUBMODULE = '160000';

/** What a path leads to: a file's bytes, a folder's id, or neither. */
interface Target {
  bytes?: Uint8Array;
  tree?: string | undefined;
}

/** Parts what `git cat-file --batch` printed. */
function targetsIn(printed: Uint8Array): Target[] {
  const targets: Target[] = [];
  for (let next = 0; next < printed.length; ) {
    const start = printed.indexOf(0x0a, next) + 1 || printed.length;
    const [, id, kind, size] = /^(?:(\w+) )?(\w+) (\d+)\n$/.exec(textOf(printed.subarray(next, start))) ?? [];
    next = size === undefined ? start : start + Number(size) + 1;
    targets.push(kind === 'blob' ? { bytes: printed.subarray(start, next - 1) } : kind === 'tree' ? { tree: id } : {});
  }
  return targets;
}

export async function openCommit(cwd: string, ref: string): Promise<CommitFiles> {
  const { execa } = await import('execa');
  const root = projectRoot(cwd);
  const program = trustedProgram('git', { cwd, env: process.env });
  if (!program) throw new UsageError('--project-ref needs git. Install it.');
  const git = (args: string[], options: { input?: string; maxBuffer?: number } = {}): Promise<Answer> =>
    execa(program, ['--no-replace-objects', '--literal-pathspecs', ...args], {
      cwd: root,
      encoding: 'buffer',
      stripFinalNewline: false,
      reject: false,
      ...options,
    });
  const causeOf = ({ stderr }: Answer): string => textOf(stderr).trim().split('\n')[0] || "git can't be run";
  const printedBy = (answer: Answer): Uint8Array => {
    if (!answer.failed) return answer.stdout;
    const cause = answer.isMaxBuffer ? 'they are too large' : causeOf(answer);
    throw new UsageError(`Can't read the files of the commit "${ref}" (${cause}). Fetch it whole.`);
  };

  const parsed = await git(['rev-parse', '--verify', '--end-of-options', `${ref}^{commit}`]);
  if (parsed.failed) {
    throw new UsageError(
      `--project-ref "${ref}" is not a commit here (${causeOf(parsed)}). In a shallow clone, fetch it first.`,
    );
  }
  const commit = textOf(parsed.stdout).trim();

  /** A name with a line end is left out, since git couldn't be asked for it. */
  async function list(folder: string, args: string[]): Promise<{ mode: string; path: string }[]> {
    const lines = textOf(printedBy(await git(['ls-tree', '-z', ...args]))).split('\0');
    return lines.flatMap((line) => {
      const [, mode = '', name] = /^(\d+) \w+ \w+\t([^\r\n]+)$/.exec(line) ?? [];
      return name ? { mode, path: join(folder, name) } : [];
    });
  }
  const contentOf = (paths: readonly string[], options: { maxBuffer?: number } = {}): Promise<Answer> =>
    git(['cat-file', '--batch', '--follow-symlinks'], {
      input: paths.map((path) => `${commit}:${wayFrom(root, path)}\n`).join(''),
      ...options,
    });
  const targetsOf = async (paths: readonly string[]): Promise<Target[]> =>
    paths.length > 0 ? targetsIn(printedBy(await contentOf(paths))) : [];

  /** `seen` ends a circle of links. */
  async function filesIn(folder: string, tree: string, seen: Set<string>): Promise<string[]> {
    if (seen.has(tree)) return [];
    seen.add(tree);
    const entries = await list(folder, ['-r', tree]);
    const links = entries.filter(({ mode }) => mode === LINK).map(({ path }) => path);
    const found = [entries.map(({ path }) => path)];
    for (const [at, target] of (await targetsOf(links)).entries())
      if (target.tree) found.push(await filesIn(links[at] as string, target.tree, seen));
    return found.flat();
  }

  return {
    async inFolders(folders) {
      const ways = folders.map((folder) => `${wayFrom(root, folder) || '.'}/`);
      const entries = await list(root, ['-t', commit, '--', ...ways]);
      const detours = entries.filter(({ mode }) => mode === LINK || mode === SUBMODULE);
      const beyond = folders.filter((folder) => detours.some(({ path }) => isInside(path, folder)));
      for (const [at, { tree }] of (await targetsOf(beyond)).entries()) {
        const folder = beyond[at] as string;
        if (tree) for (const entry of await list(folder, [tree])) entries.push(entry);
        // Taken for empty, its restrictions would lapse.
        else if (entries.some(({ path }) => path === folder))
          throw new UsageError(
            `In the commit "${ref}", ${folder} is a submodule, or a link to no folder of that commit. Commit its files, or remove it.`,
          );
      }
      return entries.map(({ path }) => path);
    },
    async under(paths) {
      const found = (await targetsOf(paths)).map(({ bytes, tree }, at) => {
        const path = paths[at] as string;
        return tree ? filesIn(path, tree, new Set()) : bytes ? [path] : [];
      });
      return (await Promise.all(found)).flat();
    },
    async readAll(paths) {
      const targets = await targetsOf(paths);
      return new Map(paths.map((path, at) => [path, targets[at]?.bytes]));
    },
    async read(path, limit) {
      const answer = await contentOf([path], { maxBuffer: limit + 128 });
      if (answer.isMaxBuffer) throw tooLarge(path, limit);
      const bytes = answer.failed ? undefined : targetsIn(answer.stdout)[0]?.bytes;
      if (!bytes) throw new BrokenFileError(path, `it is not a file in the commit "${ref}"`);
      return decodeText(bytes, path);
    },
  };
}
