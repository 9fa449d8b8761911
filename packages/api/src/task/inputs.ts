import { resolve } from 'node:path';
import {
  type Content,
  decodeText,
  imageType,
  isInside,
  MIB,
  projectRoot,
  readBytes,
  tooLarge,
  UsageError,
} from '@errand/core';
import { realPath } from '@errand/tools';
import { isOpenFile } from '../real-paths.ts';

/** For all of a task's inputs together. */
export const INPUT_LIMIT: number = 32 * MIB;

/** A file's path, or a source such as standard input. */
export type Input = string | { name: string; read(): Promise<Uint8Array> };

export async function readInputs(inputs: readonly Input[], from: string): Promise<Content[]> {
  const content: Content[] = [];
  let total = 0;
  for (const input of inputs) {
    const name = typeof input === 'string' ? input : input.name;
    const bytes = await bytesOf(input, from, INPUT_LIMIT, '--input');
    total += bytes.length;
    if (total > INPUT_LIMIT) throw tooLarge('The input', INPUT_LIMIT);
    const mediaType = await imageType(bytes);
    content.push({
      type: 'text',
      text: mediaType ? `The image ${JSON.stringify(name)} is attached.` : quoted(name, bytes),
    });
    if (mediaType) content.push({ type: 'image', mediaType, data: Buffer.from(bytes).toString('base64') });
  }
  return content;
}

export async function bytesOf(input: Input, from: string, limit: number, flag: string): Promise<Uint8Array> {
  if (input === '') throw new UsageError(`${flag} is empty. Give the path of a file, or - for standard input.`);
  if (typeof input !== 'string') return input.read();
  return readBytes(namedFile(from, input), limit);
}

/** The full path of a file to read or write. The user named it, but in a checkout, its author chose where it leads. */
export function namedFile(from: string, name: string): string {
  const path = resolve(from, name);
  const root = projectRoot(from);
  const real = isInside(root, path) ? realPath(path) : path;
  if (real !== path && !isOpenFile(root, real))
    throw new UsageError(`${name} is a link to ${real}, which may be private. If you mean that file, name it.`);
  return path;
}

/** A step's first message: one text, with the goal first, and then the images. */
export function openingMessage(goal: string, attachments: readonly Content[]): Content[] {
  const texts = attachments.flatMap((part) => (part.type === 'text' ? part.text : []));
  return [
    { type: 'text', text: [goal, ...texts].join('\n\n') },
    ...attachments.filter((part) => part.type === 'image'),
  ];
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
