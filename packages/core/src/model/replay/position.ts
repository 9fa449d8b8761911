import type { Message, ToolMessage, UserMessage } from '../messages.ts';

/** Where a transcript stands. errand's own messages are left out, since they vary with the limits of a run. */
export interface Position {
  goal: string;
  /** How many replies there have been. */
  turn: number;
  /** What came after the last reply. */
  news: (UserMessage | ToolMessage)[];
}

export function positionOf(messages: readonly Message[]): Position {
  const [first, ...rest] = messages.filter((message) => message.role !== 'user' || !message.from);
  const position: Position = {
    goal: first && first.role !== 'assistant' ? comparableText(first) : '',
    turn: 0,
    news: [],
  };
  for (const message of rest) {
    if (message.role === 'assistant') [position.turn, position.news] = [position.turn + 1, []];
    else position.news.push(message);
  }
  return position;
}

export function comparableText({ content }: UserMessage | ToolMessage): string {
  const texts = content.map((part) =>
    part.type === 'text' ? part.text : `[${part.mediaType}, ${Buffer.byteLength(part.data, 'base64')} bytes]`,
  );
  return withPlainNewlines(texts.join('\n'));
}

/** A checkout on Windows may have other line endings than the one that was recorded. */
export function withPlainNewlines(text: string): string {
  return text.replaceAll('\r\n', '\n');
}
