import { remembered } from '../../remembered.ts';
import type { Message } from '../messages.ts';
import type { ModelRequest } from '../model.ts';

/** Prose has about four bytes to a token, and code about three. */
const BYTES_PER_TOKEN = 3.5;
/** About what providers charge for an image that they have scaled down. */
const IMAGE_TOKENS = 1600;
/** The role and the separators. */
const MESSAGE_TOKENS = 4;

/** Messages and tools never change once made, so each is measured once. */
const measured = new WeakMap<object, number>();

export const tokensIn = (bytes: number): number => Math.ceil(bytes / BYTES_PER_TOKEN);
const textTokens = (text: string): number => tokensIn(Buffer.byteLength(text));

function measure({ content }: Message): number {
  let tokens = MESSAGE_TOKENS;
  for (const part of content) {
    if (part.type === 'image') tokens += IMAGE_TOKENS;
    else tokens += textTokens(part.type === 'call' ? part.name + part.arguments : part.text);
  }
  return tokens;
}

export const messageTokens = (message: Message): number => remembered<Message, number>(measured, message, measure);

/** The size of a request, without the model's tokenizer. */
export function estimateTokens({ system, messages, tools }: ModelRequest): number {
  let tokens = textTokens(system);
  for (const tool of tools) tokens += remembered(measured, tool, () => textTokens(JSON.stringify(tool)));
  for (const message of messages) tokens += messageTokens(message);
  return tokens;
}
