import { resolve } from 'node:path';
import { type Content, decodeText, imageType, MIB, readBytes, tooLarge, UsageError } from '@errand/core';

/** For all of a task's inputs together. */
export const INPUT_LIMIT: number = 32 * MIB;

/** A file's path, or a source that is read only once the rest of the task is known to be good. */
export type Input = string | { name: string; read(): Promise<Uint8Array> };

/** The task's first message: the goal, then each input. */
export async function openingMessage(goal: string, inputs: readonly Input[], cwd: string): Promise<Content[]> {
  const content: Content[] = [];
  let text = goal;
  let total = 0;
  for (const input of inputs) {
    if (input === '') throw new UsageError('--input is empty. Give the path of a file, or - for standard input.');
    const name = typeof input === 'string' ? input : input.name;
    const bytes = typeof input === 'string' ? readBytes(resolve(cwd, input), INPUT_LIMIT) : await input.read();
    total += bytes.length;
    if (total > INPUT_LIMIT) throw tooLarge('The input', INPUT_LIMIT);
    const mediaType = await imageType(bytes);
    if (mediaType) content.push({ type: 'image', mediaType, data: Buffer.from(bytes).toString('base64') });
    text += mediaType ? `\n\nThe image ${JSON.stringify(name)} is attached.` : `\n\n${quoted(name, bytes)}`;
  }
  return [{ type: 'text', text }, ...content];
}

function quoted(name: string, bytes: Uint8Array): string {
  const text = decodeText(bytes, `The input ${name}`);
  if (text.includes('\0'))
    throw new UsageError(`The input ${name} is neither text nor a PNG, JPEG, GIF or WebP image. Convert it first.`);
  // An empty diff or log usually means that the command before errand failed.
  if (text.trim() === '')
    throw new UsageError(`The input ${name} is empty. Check what produced it, or leave out --input.`);
  return `<input name=${JSON.stringify(name)}>\n${text}${text.endsWith('\n') ? '' : '\n'}</input>`;
}
