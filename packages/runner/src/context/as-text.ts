import { type Content, callsOf, type Message, shortened, textOf } from '@errand/core';

/** A message as entries of a log, for a model that reads a conversation without taking part in it. */
export function entriesOf(message: Message): string[] {
  if (message.role === 'user') return [`${message.from ?? 'User'}: ${plainText(message.content)}`];
  if (message.role === 'tool')
    return [`${message.isError ? 'Error' : 'Result'} of ${message.name}: ${plainText(message.content)}`];
  const said = textOf(message).trim();
  return [
    ...(said ? [`Agent: ${said}`] : []),
    ...callsOf(message).map((call) => `Call: ${call.name} ${call.arguments}`),
  ];
}

export function plainText(content: readonly Content[]): string {
  return content.map((part) => (part.type === 'text' ? part.text : '[An image.]')).join('\n');
}

/** Keeps both ends, since a command's verdict is often its last line, and never splits a surrogate pair. */
export function clip(text: string, longest: number, startShare = 0.5): string {
  if (text.length <= longest) return text;
  const length = (share: number): number => Math.max(1, Math.floor(longest * share));
  const end = text.slice(-length(1 - startShare)).replace(/^[\udc00-\udfff]/, '');
  return `${shortened(text, length(startShare), '')}\n[...]\n${end}`;
}
