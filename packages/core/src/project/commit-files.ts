import { join } from 'node:path';
import type { Result } from 'execa';
import { BrokenFileError } from '../store/document.ts';
import { decodeText, tooLarge } from '../text-file.ts';
import { UsageError } from '../usage-error.ts';
import { wayFrom } from '../way.ts';
import { trustedProgram } from './programs.ts';
import { projectRoot } from './project.ts';

/** A commit's files, by the paths that they would have in the working tree. */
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

/** Parts what `git cat-file --batch` printed. */
function blobsIn(printed: Uint8Array): (Uint8Array | undefined)[] {
  const blobs: (Uint8Array | undefined)[] = [];
  for (let next = 0; next < printed.length; ) {
    const start = printed.indexOf(0x0a, next) + 1 || printed.length;
    const [, kind, size] = /(\w+) (\d+)\n$/.exec(textOf(printed.subarray(next, start))) ?? [];
    next = size === undefined ? start : start + Number(size) + 1;
    blobs.push(kind === 'blob' ? printed.subarray(start, next - 1) : undefined);
  }
  return blobs;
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
  async function list(flag: string, ways: readonly string[]): Promise<string[]> {
    const names = textOf(printedBy(await git(['ls-tree', '-z', flag, '--name-only', commit, '--', ...ways])));
    return names.split('\0').flatMap((name) => (/^[^\r\n]+$/.test(name) ? join(root, name) : []));
  }
  const contentOf = (paths: readonly string[], options: { maxBuffer?: number } = {}): Promise<Answer> =>
    git(['cat-file', '--batch', '--follow-symlinks'], {
      input: paths.map((path) => `${commit}:${wayFrom(root, path)}\n`).join(''),
      ...options,
    });

  return {
    inFolders: (folders) =>
      list(
        '-t',
        folders.map((folder) => `${wayFrom(root, folder) || '.'}/`),
      ),
    under: (paths) =>
      list(
        '-r',
        paths.map((path) => wayFrom(root, path)),
      ),
    async readAll(paths) {
      const blobs = paths.length > 0 ? blobsIn(printedBy(await contentOf(paths))) : [];
      return new Map(paths.map((path, at) => [path, blobs[at]]));
    },
    async read(path, limit) {
      const answer = await contentOf([path], { maxBuffer: limit + 128 });
      if (answer.isMaxBuffer) throw tooLarge(path, limit);
      const [bytes] = answer.failed ? [] : blobsIn(answer.stdout);
      if (!bytes) throw new BrokenFileError(path, `it is not a file in the commit "${ref}"`);
      return decodeText(bytes, path);
    },
  };
}
