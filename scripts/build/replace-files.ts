import { mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { OutputAsset, OutputChunk } from 'rolldown';

/** Leaves only these files in the folder. An errand that starts meanwhile finds no file missing or half written. */
export function replaceFiles(folder: string, files: (OutputAsset | OutputChunk)[]): void {
  mkdirSync(folder, { recursive: true });
  const isEntry = (file: OutputAsset | OutputChunk): boolean => file.type === 'chunk' && file.isEntry;
  for (const file of files.toSorted((a, b) => Number(isEntry(a)) - Number(isEntry(b)))) {
    const content = file.type === 'chunk' ? file.code : file.source;
    const draft = join(folder, `${file.fileName}.${process.pid}`);
    writeFileSync(draft, content, { mode: String(content).startsWith('#!') ? 0o755 : 0o644 });
    renameSync(draft, join(folder, file.fileName));
  }
  const names = new Set(files.map((file) => file.fileName));
  for (const name of readdirSync(folder)) {
    if (!names.has(name)) rmSync(join(folder, name), { recursive: true, force: true });
  }
}
