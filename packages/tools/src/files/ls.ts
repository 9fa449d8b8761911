import { type Dirent, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { schemas } from '../schemas.ts';
import { defineTool, type Tool } from '../tool.ts';
import { validators } from '../validators.ts';

function label(entry: Dirent): string {
  if (entry.isDirectory()) return `${entry.name}/`;
  return entry.isSymbolicLink() ? `${entry.name}@` : entry.name;
}

export const ls: Tool = defineTool({
  description: 'List a folder. Folders end in /, links in @.',
  parameters: schemas.lsArgs,
  validate: validators.lsArgs,
  readOnly: true,
  run({ path = '.' }, { gate }) {
    const folder = gate.forReading(path).path;
    const entries = readdirSync(folder, { withFileTypes: true }).filter(({ name }) => gate.shows(join(folder, name)));
    const text = entries.map(label).sort().join('\n');
    return { text: text || '[The folder is empty.]', rest: () => 'Use glob with a pattern.' };
  },
});
