import { resolve } from 'node:path';
import { DOCUMENT_LIMIT, isInside, projectRoot, storeAtCommit } from '@errand/core';
import { readSchemaFile } from '@errand/runner';
import { realPathOf, spellingsOf } from '../real-paths.ts';
import type { Session } from '../session.ts';
import type { RunFlags } from './request.ts';

export type Place = Pick<RunFlags, 'cwd' | 'projectRef'>;

/** The checkout that errand was called in, and the one that it works in. */
export const rootsOf = ({ cwd: from }: Session, { cwd = '.' }: Place): string[] =>
  [from, realPathOf(resolve(from, cwd))].map(projectRoot);

/** The checkout that holds a file, and the file's path there. A typed one may get there by a link, as `$PWD` often does. */
export function inCheckout(session: Session, place: Place, typed: string): { root: string; path: string } | undefined {
  const roots = rootsOf(session, place);
  const at = (path: string): { root: string; path: string }[] =>
    roots.filter((root) => isInside(root, path)).map((root) => ({ root, path }));
  return at(typed)[0] ?? spellingsOf(typed).flatMap(at)[0];
}

/** With --project-ref, a file of the checkout as it is in that commit. */
export async function committedText(session: Session, place: Place, path: string): Promise<string | undefined> {
  if (place.projectRef === undefined) return undefined;
  const file = inCheckout(session, place, path);
  if (!file) return undefined;
  return (await storeAtCommit(session.store, file.root, place.projectRef)).readCommitted(file.path, DOCUMENT_LIMIT);
}

/** A schema instructs the agent and limits its answers, so a pull request must not be able to rewrite it. */
export async function schemaAt(session: Session, place: Place, path: string): Promise<Record<string, unknown>> {
  return readSchemaFile(path, await committedText(session, place, path));
}
