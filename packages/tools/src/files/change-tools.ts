import { isUtf8 } from 'node:buffer';
import { existsSync, lstatSync } from 'node:fs';
import { MIB } from '@errand/core';
import { schemas } from '../schemas.ts';
import { refuseNewMarker } from '../secrets/marker.ts';
import { defineTool, type Tool, ToolError } from '../tool.ts';
import { validators } from '../validators.ts';
import type { Place } from './confine.ts';
import { readPart } from './regular-file.ts';
import { splice } from './splice.ts';

const MAX_EDIT_BYTES: number = 16 * MIB;

/** Resolving drops a final slash, which would turn the folder that was meant into a file. */
function requireFileName(path: string): void {
  if (path.endsWith('/')) throw new ToolError(`${path} names a folder. Add the file's name.`);
}

function editableText(place: Place): string {
  const bytes = readPart(place, 0, MAX_EDIT_BYTES + 1);
  if (bytes.length > MAX_EDIT_BYTES) {
    throw new ToolError(`${place.name} is over the limit of ${MAX_EDIT_BYTES / MIB} MiB for an edit.`);
  }
  if (bytes.includes(0) || !isUtf8(bytes)) {
    throw new ToolError(`${place.name} is not UTF-8 text, so an edit would damage it. It was not changed.`);
  }
  return bytes.toString();
}

export const write: Tool = defineTool({
  description: 'Create or overwrite a file, making its folders.',
  parameters: schemas.writeArgs,
  validate: validators.writeArgs,
  readOnly: false,
  async run({ path, content }, { gate, changes }) {
    const place = await gate.forChanging(path, 'change');
    requireFileName(path);
    await changes.write(place, () => {
      changes.requireSeen(place);
      refuseNewMarker(content, () => (existsSync(place.path) ? readPart(place, 0, MAX_EDIT_BYTES).toString() : ''));
      return content;
    });
    return { text: `Wrote ${place.name}.` };
  },
});

export const edit: Tool = defineTool({
  description: 'Replace exact text in a file. old_string must occur once, unless replace_all.',
  parameters: schemas.editArgs,
  validate: validators.editArgs,
  readOnly: false,
  async run(args, { gate, changes }) {
    const place = await gate.forChanging(args.path, 'change');
    gate.requireReadable(place);
    let count = 0;
    await changes.write(place, () => {
      const before = editableText(place);
      const result = splice(before, args, MAX_EDIT_BYTES);
      refuseNewMarker(result.text, () => before);
      count = result.count;
      return result.text;
    });
    return { text: `Edited ${place.name}${count > 1 ? ` in ${count} places` : ''}.` };
  },
});

export const remove: Tool = defineTool({
  description: 'Delete a file or empty folder.',
  parameters: schemas.deleteArgs,
  validate: validators.deleteArgs,
  readOnly: false,
  async run({ path }, { gate, changes }) {
    const place = await gate.forChanging(path, 'change-entry');
    changes.remove(place);
    return { text: `Deleted ${place.name}.` };
  },
});

export const move: Tool = defineTool({
  description: 'Move a file or folder to a new full path. Never overwrites.',
  parameters: schemas.moveArgs,
  validate: validators.moveArgs,
  readOnly: false,
  async run(args, { gate, changes }) {
    const from = await gate.forChanging(args.from, 'change-entry');
    const to = await gate.forChanging(args.to, 'change-entry');
    if (!lstatSync(from.path).isDirectory()) requireFileName(args.to);
    gate.requireReadable(from);
    changes.move(from, to, (source, target) => gate.requireMovable(source, target));
    return { text: `Moved ${from.name} to ${to.name}.` };
  },
});
