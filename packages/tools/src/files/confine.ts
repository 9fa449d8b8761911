import { lstatSync, readlinkSync } from 'node:fs';
import { dirname, isAbsolute, join, parse, relative, resolve, sep } from 'node:path';
import { Denial, ToolError } from '../tool.ts';

/** `change` is to a file's content, through any link; `change-entry` is to the name itself, even that of a link. */
export type Access = 'read' | 'change' | 'change-entry';

export interface Place {
  /** Absolute, and free of links, except the last part under `change-entry`. */
  path: string;
  /** Relative to the working directory, with forward slashes. */
  name: string;
}

const PROTECTED: readonly string[] = ['.git', '.errand'];
const MOST_LINKS = 40;
const LONGEST_PATH = 4096;
const SEPARATOR: RegExp = sep === '/' ? /\// : /[\\/]/;

/** Windows ignores dots, spaces and a stream's name at the end of a name, and has short names too. */
export function isProtected(name: string): boolean {
  return /^(\.git|\.errand|git~\d|errand~\d)[. ]*(:.*)?$/i.test(name);
}

/** The parts of the way from `folder` down to `path`, or undefined if that is not inside it. */
function partsWithin(folder: string, path: string): string[] | undefined {
  const way = relative(folder, path);
  const parts = way.split(sep);
  return parts[0] === '..' || isAbsolute(way) ? undefined : parts;
}

function linkTarget(path: string): string | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ? readlinkSync(path) : undefined;
  } catch {
    // What can't be examined can't be opened either, and that error comes after the check for leaving.
    return undefined;
  }
}

/** Resolves links as the system would. Unlike `realpath`, it also does so for a path that doesn't exist yet. */
function follow(cwd: string, path: string, followLast: boolean): { end: string; links: string[] } {
  const links: string[] = [];
  const ahead: string[] = [];
  let end = cwd;
  const enter = (next: string): void => {
    const { root } = parse(next);
    if (root) end = resolve(end, root);
    const parts = next.slice(root.length).split(SEPARATOR);
    ahead.push(...parts.filter((part) => part !== '' && part !== '.').reverse());
  };
  enter(path);
  for (let part = ahead.pop(); part !== undefined; part = ahead.pop()) {
    end = join(end, part);
    const target = followLast || ahead.length > 0 ? linkTarget(end) : undefined;
    if (target === undefined) continue;
    if (links.push(end) > MOST_LINKS) throw new ToolError(`${path} leads into a loop of links. Use another path.`);
    end = dirname(end);
    enter(target);
  }
  return { end, links };
}

/** Turns a path from a model into a real one inside the working directory, or refuses it. */
export function confine(cwd: string, path: string, access: Access): Place {
  if (path.includes('\0') || path.length > LONGEST_PATH) {
    throw new ToolError('The path is too long or holds a NUL character. Use another.');
  }
  const { end, links } = follow(cwd, path, access !== 'change-entry');
  const parts = partsWithin(cwd, end);
  if (!parts) throw new Denial(`${path} is outside the working directory. Use a path inside it.`);
  const name = parts.join('/') || '.';
  if (access === 'read') return { path: end, name };

  if (end === cwd) throw new ToolError('That path is the working directory itself. Name something in it.');
  // A protected folder may itself be a link to one with an ordinary name.
  const isBarred =
    [end, ...links].some((step) => partsWithin(cwd, step)?.some(isProtected)) ||
    PROTECTED.some((folder) => {
      const real = follow(cwd, folder, true).end;
      return partsWithin(cwd, real) && (partsWithin(real, end) || partsWithin(end, real));
    });
  if (isBarred) throw new Denial(`${name} can't be changed: ${PROTECTED.join(' and ')} are protected.`);
  return { path: end, name };
}
