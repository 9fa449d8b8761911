import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Folders } from '../folders.ts';
import { DOCUMENT_LIMIT, parseJson, shapeOf, storableJson, toJson } from '../store/document.ts';
import { readStored } from '../store/read.ts';
import { whileUnchanged } from '../store/unchanged.ts';
import { writeStored } from '../store/write.ts';
import { validators } from './validators.ts';

/** Without `text`, trust in the file is withdrawn. */
export interface TrustChange {
  path: string;
  text?: string;
}

const trustFile = ({ data }: Folders): string => join(data, 'trust.json');

/** It is consulted for each of a project's files, and grows with them. */
const trustIn = whileUnchanged((path) => parseJson(readStored(path), path, shapeOf(validators.trust)));

export async function readTrust(folders: Folders): Promise<Readonly<Record<string, string>>> {
  const path = trustFile(folders);
  return existsSync(path) ? (await trustIn(path)).files : {};
}

/** Line ends are left out, since git changes them on checkout. */
async function digest(text: string): Promise<string> {
  const { createHash } = await import('node:crypto');
  return createHash('sha256').update(text.replaceAll('\r\n', '\n')).digest('hex');
}

/** Answers for many files from one reading of what is trusted. */
export async function trustJudge(folders: Folders): Promise<(path: string, text: string) => Promise<boolean>> {
  const known = await readTrust(folders);
  return async (path, text) => known[path] !== undefined && known[path] === (await digest(text));
}

export async function isTrusted(folders: Folders, path: string, text: string): Promise<boolean> {
  return (await trustJudge(folders))(path, text);
}

/** Call this under the store's lock. */
export async function setTrust(folders: Folders, changes: readonly TrustChange[]): Promise<void> {
  const files = { ...(await readTrust(folders)) };
  for (const { path, text } of changes) {
    if (text === undefined) delete files[path];
    else files[path] = await digest(text);
  }
  // A file that is missing may only be on another branch, so its trust lasts until the room is needed.
  if (Buffer.byteLength(toJson({ version: 1, files })) > DOCUMENT_LIMIT)
    for (const path of Object.keys(files)) if (!existsSync(path)) delete files[path];
  const text = await storableJson({ version: 1, files }, 'The list of trusted files', shapeOf(validators.trust));
  await writeStored(trustFile(folders), text, 'private');
}
