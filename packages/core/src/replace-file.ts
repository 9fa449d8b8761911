import { writeFileSync } from 'node:fs';

/** Without `mode`, the file keeps the one that it has. */
type ReplaceFile = (path: string, content: string | Uint8Array, mode?: number) => void;

/** Loads a function that replaces a file in one step, so that a reader or a kill finds the old content or the new. */
export async function fileReplacer(): Promise<ReplaceFile> {
  const { default: writeFileAtomic } = await import('write-file-atomic');
  // The library takes a short write, which is how a disk fills up, for a whole one. So the content is written here.
  return (path, content, mode) =>
    writeFileAtomic.sync(path, '', { mode, tmpfileCreated: (temporary) => writeFileSync(temporary, content) });
}
