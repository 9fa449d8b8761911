import { resolve } from 'node:path';
import { DOCUMENT_LIMIT, isInside, projectRoot, storeAtCommit } from '@errand/core';
import { readSchemaFile } from '@errand/runner';
import { realPathOf } from '../real-paths.ts';
import type { Session } from '../session.ts';
import type { RunFlags } from './request.ts';

export type Place = Pick<RunFlags, 'cwd' | 'projectRef'>;

/** The checkout that errand was called in, and the one that it works in. */
export const rootsOf = ({ cwd: from }: Session, { cwd = '.' }: Place): string[] =>
  [from, realPathOf(resolve(from, cwd))].map(projectRoot);

export const checkoutOf = (session: Session, place: Place, path: string): string | undefined =>
  rootsOf(session, place).find((folder) => isInside(folder, path) || isInside(folder, realPathOf(path)));

/** With --project-ref, a file of the checkout as it is in that commit. */
export async function committedText(session: Session, place: Place, path: string): Promise<string | undefined> {
  if (place.projectRef === undefined) return undefined;
  const root = checkoutOf(session, place, path);
  return root && (await storeAtCommit(session.store, root, place.projectRef)).readCommitted(path, DOCUMENT_LIMIT);
}

/** A schema instructs the agent and limits its answers, so a pull request must not be able to rewrite it. */
export async function schemaAt(session: Session, place: Place, path: string): Promise<Record<string, unknown>> {
  return readSchemaFile(path, await committedText(session, place, path));
}
